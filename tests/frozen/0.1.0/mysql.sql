-- Never edit this. Its admin's password is frozen-password and token wnw_759d39e4a3ceee575b3a392555abe675fd413171bae5f961
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `app_job_data` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `job_title` text DEFAULT NULL,
  `salary` text DEFAULT NULL,
  `location` text DEFAULT NULL,
  `company` text DEFAULT NULL,
  `experience` text DEFAULT NULL,
  `education` text DEFAULT NULL,
  `description` mediumtext DEFAULT NULL,
  `detail_url` text DEFAULT NULL,
  `is_valid` smallint(6) NOT NULL DEFAULT 1,
  `created_at` datetime NOT NULL DEFAULT current_timestamp(),
  `updated_at` datetime NOT NULL DEFAULT current_timestamp() ON UPDATE current_timestamp(),
  `clean_status` smallint(6) NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`),
  KEY `winnow_claim` (`clean_status`,`is_valid`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=13 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `app_job_data` VALUES
(1,'高级Java开发⼯程师','２.５-４万/月·１４薪','浙江省杭州市余杭区 / 上海-浦东','杭州青禾云图信息科技有限公司上海分公司（急招）','  3-5年经验  |  统招本科  |  招2人',NULL,'<div>我们是⼀家成⽴于2015年的物流科技公司，已完成C轮融资。</div>岗位职来自责:1、负责订单系统的设计与开发;2.优化MySQL 8.0慢查询，维护Node.js网关3）参与代码评审，&nbsp;指导新⼈任职要求①3.5年以上Java开发经验②熟悉Spring Boot、Redis和Kafka③有物流⾏业经验【加分项】★维护过开源项⽬★了解Kubernetes福利待遇：五险⼀⾦，带薪年假，下午茶！\\n\\n职能类别：高级软件工程师\\n关键字：Java 后端\\n微信分享','https://jobs.example.com/1001',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(2,'普工/操作工 包吃住','5500-7000元','昆山','昆山锐岭精密电子有限公司','不限','不限','🔥厂区直招，不收任何费用🔥\n✅工作内容：手机配件的组装、检验和包装，坐班，空调车间\n✅招聘要求：18-45周岁，男女不限，身体健康，能适应两班倒\n💰薪资待遇：底薪2490+加班费+全勤奖300，每月10号发工资\n🏠食宿：包吃住，4人间，有热水\n联系我时，请说是在58同城上看到的，谢谢！','https://jobs.example.com/1002',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(3,NULL,'3500-4500','成都-武侯区','巷口小满火锅（玉林店）',NULL,NULL,'本店因生意需要，现招聘服务员3名，负责点菜、传菜和餐后收台。要求18-40岁，手脚麻利，有健康证，有餐饮经验者优先。月休4天，包吃包住，有意者到店面谈。','https://jobs.example.com/1003',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(4,'财务主管','15-20万/年','广州天河区','广东榕川食品集团股份有限公司','5年以上','本科及以上','职责描述：1、统筹总账核算，按月出具财务报表；2、负责纳税申报和年度汇算清缴；3、编制年度预算并跟踪执行；4、配合外部审计。任职要求：1、会计、财务管理相关专业，持中级会计师证书；2、5年以上财务工作经验，其中2年以上食品行业经验；3、熟练使用金蝶、Excel。微信分享','https://jobs.example.com/1004',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(5,'临床护士','面议','湖南省株洲市','株洲市澄江康复医院',NULL,NULL,'一、单位简介\n我院始建于1998年，是一家二级康复专科医院，现面向社会公开招聘护士6名。\n二、岗位职责\n（一）执行医嘱，完成住院患者的基础护理；\n（二）观察病情变化，规范书写护理记录。\n三、报名条件\n（一）具有中华人民共和国国籍，遵纪守法；\n（二）护理专业大专及以上学历，取得护士执业证书；\n（三）具有两年以上临床护理工作经历，年龄35周岁以下。\n四、报名方式\n1.报名时间：3月1日至3月15日。\n2.请将报名表发送至hr@example.com。\n五、其他事项\n本公告由院人事科负责解释。','https://jobs.example.com/1005',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(6,'Senior Data Engineer','35k-50k','Shanghai','Larkfield Analytics (Shanghai) Co., Ltd.',NULL,NULL,'About us\nWe are a retail analytics company founded in 2012.\nWhat you\'ll do\n- Design and build batch and streaming pipelines on Spark and Kafka.\n- Work with analysts to model data for\nself-service reporting.\nRequirements\n- Bachelor\'s degree in computer science or a related field.\n- 5+ years of experience with Python and SQL.\nNice to have\n- Experience with Airflow.\nBenefits\n- 15 days of annual leave.','https://jobs.example.com/1006',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(7,'产品经理（B端）','20-35K·15薪','北京·海淀区·西二旗','北京拾光叠翠网络技术有限公司','3-5年','本科','## 你将负责\n- **需求分析**：访谈客户，梳理审批流程并输出PRD\n- **版本规划**：制定路线图，跟进研发与验收\n\n## 我们希望你\n- 有3年以上SaaS产品经验\n- 熟练使用`Axure`和SQL\n\n## 加分项\n- 做过低代码平台\n\n## 你将获得\n- 弹性工作，六险一金','https://jobs.example.com/1007',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(8,'算法实习生','300-400/天','深圳','深圳市知微灵犀智能科技有限公司','4天/周 3个月','硕士','[\'岗位职责\', \'1、参与工业质检场景的缺陷检测算法研发；\', \'2、整理数据集，复现论文并撰写实验报告。\', \'任职要求\', \'1、计算机、自动化相关专业在读；\', \'2、熟悉\', \'PyTorch\', \'和OpenCV；\', \'3、每周至少到岗4天。\']','https://jobs.example.com/1008',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',2),
(9,'Java开发工程师','15-25K','杭州-滨江区','杭州澄江甲科技有限公司',NULL,NULL,'岗位职责：1、负责第0号订单服务的开发；2、优化MySQL查询。任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot。','https://jobs.example.com/0',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',4),
(10,'Java开发工程师','15-25K','杭州-滨江区','杭州澄江乙科技有限公司',NULL,NULL,'详情面谈','https://jobs.example.com/1',1,'2027-01-02 15:24:20','2027-01-02 15:24:20',3),
(11,'Java开发工程师','15-25K','杭州-滨江区','杭州澄江丙科技有限公司',NULL,NULL,'岗位职责：1、负责第2号订单服务的开发；2、优化MySQL查询。任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot。','https://jobs.example.com/2',1,'2027-01-02 15:24:23','2027-01-02 15:24:24',1),
(12,'Java开发工程师','15-25K','杭州-滨江区','杭州澄江丁科技有限公司',NULL,NULL,'岗位职责：1、负责第3号订单服务的开发；2、优化MySQL查询。任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot。','https://jobs.example.com/3',1,'2027-01-02 15:24:24','2027-01-02 15:24:24',0);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_china_regions_code` (
  `code` varchar(6) NOT NULL,
  `name` varchar(100) NOT NULL,
  `parent_code` varchar(6) DEFAULT NULL,
  `level` smallint(6) NOT NULL,
  PRIMARY KEY (`code`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_china_regions_code` VALUES
('110000','北京市',NULL,1),
('120000','天津市',NULL,1),
('130000','河北省',NULL,1),
('140000','山西省',NULL,1),
('150000','内蒙古自治区',NULL,1),
('210000','辽宁省',NULL,1),
('220000','吉林省',NULL,1),
('230000','黑龙江省',NULL,1),
('310000','上海市',NULL,1),
('320000','江苏省',NULL,1),
('320500','苏州市','320000',2),
('330000','浙江省',NULL,1),
('330100','杭州市','330000',2),
('340000','安徽省',NULL,1),
('350000','福建省',NULL,1),
('360000','江西省',NULL,1),
('370000','山东省',NULL,1),
('410000','河南省',NULL,1),
('420000','湖北省',NULL,1),
('430000','湖南省',NULL,1),
('430200','株洲市','430000',2),
('440000','广东省',NULL,1),
('440100','广州市','440000',2),
('440300','深圳市','440000',2),
('450000','广西壮族自治区',NULL,1),
('460000','海南省',NULL,1),
('500000','重庆市',NULL,1),
('510000','四川省',NULL,1),
('510100','成都市','510000',2),
('520000','贵州省',NULL,1),
('530000','云南省',NULL,1),
('540000','西藏自治区',NULL,1),
('610000','陕西省',NULL,1),
('620000','甘肃省',NULL,1),
('630000','青海省',NULL,1),
('640000','宁夏回族自治区',NULL,1),
('650000','新疆维吾尔自治区',NULL,1),
('710000','台湾省',NULL,1),
('810000','香港特别行政区',NULL,1),
('820000','澳门特别行政区',NULL,1);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_company` (
  `id` bigint(20) NOT NULL,
  `name` varchar(200) DEFAULT NULL,
  `short_name` varchar(100) NOT NULL,
  `logo_url` text DEFAULT NULL,
  `region_code` varchar(6) DEFAULT NULL,
  `company_type` varchar(50) DEFAULT NULL,
  `industry_id` bigint(20) DEFAULT NULL,
  `tags` text DEFAULT NULL,
  `summary` varchar(100) DEFAULT NULL,
  `description` text DEFAULT NULL,
  `founded_year` varchar(4) DEFAULT NULL,
  `address` varchar(200) DEFAULT NULL,
  `scale` varchar(50) DEFAULT NULL,
  `website` varchar(200) DEFAULT NULL,
  `financing_stage` varchar(50) DEFAULT NULL,
  `latest_valuation` varchar(50) DEFAULT NULL,
  `news` text DEFAULT NULL,
  `status` smallint(6) NOT NULL DEFAULT 0,
  `create_time` datetime NOT NULL DEFAULT current_timestamp(),
  `update_time` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`id`),
  KEY `winnow_company_short_name` (`short_name`),
  KEY `winnow_company_status` (`status`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_company` VALUES
(1,'成都青禾云图有限公司','青禾云图',NULL,'510100','外资企业',403,'[\"装修装饰\",\"技术研发\",\"客户服务\"]','青禾云图是一家总部位于成都、专注于装修装饰的企业。','青禾云图成立于2003年，总部位于成都，长期深耕装修装饰领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。','2003','成都市示例路314号','500-999人','https://www.example.com/813','B轮',NULL,'[\"青禾云图发布新一代装修装饰产品\",\"青禾云图在成都设立研发中心\",\"青禾云图与多家伙伴签署战略合作协议\"]',1,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(2,NULL,'锐岭精密电子',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(3,'广州巷口小满火锅有限公司','巷口小满火锅',NULL,'440100','国企',901,'[\"广告公关\",\"技术研发\",\"客户服务\"]','巷口小满火锅是一家总部位于广州、专注于广告公关的企业。','巷口小满火锅成立于2011年，总部位于广州，长期深耕广告公关领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。','2011','广州市示例路12号','10000人以上','https://www.example.com/511','不需要融资','91亿元','[\"巷口小满火锅发布新一代广告公关产品\",\"巷口小满火锅在广州设立研发中心\",\"巷口小满火锅与多家伙伴签署战略合作协议\"]',1,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(4,'杭州榕川食品有限公司','榕川食品',NULL,'330100','民营企业',104,'[\"游戏\",\"技术研发\",\"客户服务\"]','榕川食品是一家总部位于杭州、专注于游戏的企业。','榕川食品成立于1991年，总部位于杭州，长期深耕游戏领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。','1991','杭州市示例路402号','10000人以上','https://www.example.com/901','不需要融资',NULL,'[\"榕川食品发布新一代游戏产品\",\"榕川食品在杭州设立研发中心\",\"榕川食品与多家伙伴签署战略合作协议\"]',1,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(14,'杭州株洲市澄江康复医院有限公司','株洲市澄江康复医院',NULL,'330100','独角兽',901,'[\"广告公关\",\"技术研发\",\"客户服务\"]','株洲市澄江康复医院是一家总部位于杭州、专注于广告公关的企业。','株洲市澄江康复医院成立于1999年，总部位于杭州，长期深耕广告公关领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。','1999','杭州市示例路480号','500-999人','https://www.example.com/479','B轮','79亿元','[\"株洲市澄江康复医院发布新一代广告公关产品\",\"株洲市澄江康复医院在杭州设立研发中心\",\"株洲市澄江康复医院与多家伙伴签署战略合作协议\"]',1,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(15,NULL,'Larkfield Analytics',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(16,NULL,'拾光叠翠',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(17,NULL,'知微灵犀',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,4,'2027-01-02 15:24:20','2027-01-02 15:24:20');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_industry` (
  `id` bigint(20) NOT NULL,
  `name` varchar(100) NOT NULL,
  `parent_id` bigint(20) DEFAULT NULL,
  `level` smallint(6) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_industry` VALUES
(1,'互联网/IT',NULL,1),
(2,'电子/通信',NULL,1),
(3,'金融',NULL,1),
(4,'房地产/建筑',NULL,1),
(5,'制造',NULL,1),
(6,'消费/零售',NULL,1),
(7,'医疗/健康',NULL,1),
(8,'教育',NULL,1),
(9,'传媒/文体',NULL,1),
(10,'服务',NULL,1),
(11,'交通/物流',NULL,1),
(12,'能源/农业/公共',NULL,1),
(101,'互联网',1,2),
(102,'电子商务',1,2),
(103,'计算机软件',1,2),
(104,'游戏',1,2),
(105,'人工智能',1,2),
(106,'云计算与大数据',1,2),
(107,'信息安全',1,2),
(201,'半导体',2,2),
(202,'电子与硬件',2,2),
(203,'通信',2,2),
(301,'综合金融',3,2),
(302,'银行',3,2),
(303,'证券与基金',3,2),
(304,'保险',3,2),
(305,'互联网金融',3,2),
(401,'房地产',4,2),
(402,'建筑工程',4,2),
(403,'装修装饰',4,2),
(404,'物业服务',4,2),
(501,'机械设备',5,2),
(502,'综合制造',5,2),
(503,'自动化与仪器',5,2),
(504,'汽车',5,2),
(505,'化工与材料',5,2),
(506,'印刷包装',5,2),
(507,'航空航天与船舶',5,2),
(601,'快速消费品',6,2),
(602,'食品饮料',6,2),
(603,'服装纺织',6,2),
(604,'美妆个护',6,2),
(605,'家居家电',6,2),
(606,'珠宝奢侈品',6,2),
(607,'零售',6,2),
(608,'贸易',6,2),
(701,'医疗服务',7,2),
(702,'制药',7,2),
(703,'医疗器械',7,2),
(704,'医美',7,2),
(801,'教育培训',8,2),
(802,'在线教育',8,2),
(803,'学校与科研',8,2),
(901,'广告公关',9,2),
(902,'新闻出版',9,2),
(903,'影视娱乐',9,2),
(904,'体育健身',9,2),
(1001,'餐饮',10,2),
(1002,'酒店',10,2),
(1003,'旅游',10,2),
(1004,'生活服务',10,2),
(1005,'咨询',10,2),
(1006,'法律',10,2),
(1007,'财税审计',10,2),
(1008,'人力资源服务',10,2),
(1009,'检测认证',10,2),
(1101,'物流',11,2),
(1102,'交通运输',11,2),
(1201,'新能源',12,2),
(1202,'电力与能源',12,2),
(1203,'矿产冶金',12,2),
(1204,'环保',12,2),
(1205,'农林牧渔',12,2),
(1206,'政府与公益',12,2);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_job` (
  `id` bigint(20) NOT NULL,
  `title` varchar(200) NOT NULL,
  `company_id` bigint(20) DEFAULT NULL,
  `category_id` bigint(20) NOT NULL,
  `industry_id` bigint(20) DEFAULT NULL,
  `employment_type` smallint(6) NOT NULL DEFAULT 0,
  `description` text DEFAULT NULL,
  `requirement` text DEFAULT NULL,
  `bonus` text DEFAULT NULL,
  `tags` text DEFAULT NULL,
  `skill_tags` text DEFAULT NULL,
  `salary` varchar(50) DEFAULT NULL,
  `education` smallint(6) NOT NULL DEFAULT 0,
  `min_experience` int(11) NOT NULL DEFAULT 0,
  `source_id` bigint(20) DEFAULT NULL,
  `source_url` text DEFAULT NULL,
  `status` smallint(6) NOT NULL DEFAULT 0,
  `create_time` datetime NOT NULL DEFAULT current_timestamp(),
  `update_time` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`id`),
  UNIQUE KEY `winnow_job_source` (`source_id`),
  KEY `winnow_job_company` (`company_id`,`source_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_job` VALUES
(5,'后端工程师（已改）',1,1003,1101,0,'1. 负责订单系统的设计与开发\n2. 优化MySQL 8.0慢查询，维护Node.js网关\n3. 参与代码评审，指导新人','1. 3.5年以上Java开发经验\n2. 熟悉Spring Boot、Redis和Kafka\n3. 有物流行业经验','1. 维护过开源项目\n2. 了解Kubernetes','[\"团队协作\",\"沟通协调\",\"问题解决\",\"业务支持\"]','[\"Java\",\"MySQL\",\"Node.js\",\"Spring Boot\",\"Redis\",\"Kafka\",\"Kubernetes\"]','25-40K',2,3,1,'https://jobs.example.com/1001',0,'2027-01-02 15:24:20','2027-01-02 15:24:23'),
(8,'普工/操作工 包吃住',2,1174,NULL,0,'手机配件的组装、检验和包装，坐班，空调车间','18-45周岁，男女不限，身体健康，能适应两班倒',NULL,'[\"装配\",\"团队协作\",\"沟通协调\",\"问题解决\"]','[]','5.5-7K',0,0,2,'https://jobs.example.com/1002',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(10,'服务员',3,1250,1001,0,'负责点菜、传菜和餐后收台','要求18-40岁，手脚麻利，有健康证，有餐饮经验者优先',NULL,'[\"餐饮服务\",\"团队协作\",\"沟通协调\",\"问题解决\"]','[\"健康证\"]','3.5-4.5K',0,0,3,'https://jobs.example.com/1003',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(12,'财务主管',4,1152,602,0,'1. 统筹总账核算，按月出具财务报表\n2. 负责纳税申报和年度汇算清缴\n3. 编制年度预算并跟踪执行\n4. 配合外部审计','1. 会计、财务管理相关专业，持中级会计师证书\n2. 5年以上财务工作经验，其中2年以上食品行业经验\n3. 熟练使用金蝶、Excel',NULL,'[\"纳税申报\",\"团队协作\",\"沟通协调\",\"问题解决\"]','[\"财务报表\",\"纳税申报\",\"会计职称\",\"金蝶\",\"Excel\"]','12.5-16.7K',2,5,4,'https://jobs.example.com/1004',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(18,'临床护士',14,1283,NULL,0,'1. 执行医嘱，完成住院患者的基础护理\n2. 观察病情变化，规范书写护理记录','1. 具有中华人民共和国国籍，遵纪守法\n2. 护理专业大专及以上学历，取得护士执业证书\n3. 具有两年以上临床护理工作经历，年龄35周岁以下',NULL,'[\"临床护理\",\"团队协作\",\"沟通协调\",\"问题解决\"]','[\"护士执业证\"]','面议',1,2,5,'https://jobs.example.com/1005',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(20,'Senior Data Engineer',15,1030,NULL,0,'1. Design and build batch and streaming pipelines on Spark and Kafka\n2. Work with analysts to model data for self-service reporting','1. Bachelor\'s degree in computer science or a related field\n2. 5+ years of experience with Python and SQL','Experience with Airflow','[\"团队协作\",\"沟通协调\",\"问题解决\",\"业务支持\"]','[\"Spark\",\"Kafka\",\"Python\",\"SQL\"]','35-50K',2,5,6,'https://jobs.example.com/1006',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(22,'产品经理（B端）',16,1043,103,0,'1. 需求分析：访谈客户，梳理审批流程并输出PRD\n2. 版本规划：制定路线图，跟进研发与验收','1. 有3年以上SaaS产品经验\n2. 熟练使用Axure和SQL','做过低代码平台','[\"需求分析\",\"团队协作\",\"沟通协调\",\"问题解决\"]','[\"SaaS\",\"Axure\",\"SQL\"]','20-35K',2,3,7,'https://jobs.example.com/1007',0,'2027-01-02 15:24:20','2027-01-02 15:24:20'),
(24,'算法实习生',17,1019,NULL,0,'1. 参与工业质检场景的缺陷检测算法研发\n2. 整理数据集，复现论文并撰写实验报告','1. 计算机、自动化相关专业在读\n2. 熟悉PyTorch和OpenCV\n3. 每周至少到岗4天',NULL,'[\"质量检验\",\"算法研发\",\"团队协作\",\"沟通协调\"]','[\"PyTorch\",\"OpenCV\"]','300-400元/天',3,0,8,'https://jobs.example.com/1008',0,'2027-01-02 15:24:20','2027-01-02 15:24:20');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_job_category` (
  `id` bigint(20) NOT NULL,
  `name` varchar(100) NOT NULL,
  `parent_id` bigint(20) DEFAULT NULL,
  `level` smallint(6) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_job_category` VALUES
(1,'互联网/IT',NULL,1),
(2,'电子/通信',NULL,1),
(3,'运营/客服',NULL,1),
(4,'销售/商务',NULL,1),
(5,'市场/公关',NULL,1),
(6,'设计/传媒',NULL,1),
(7,'人事/行政/法务',NULL,1),
(8,'财务/金融',NULL,1),
(9,'咨询/科研/公共服务',NULL,1),
(10,'生产/制造',NULL,1),
(11,'能源/农业',NULL,1),
(12,'建筑/房地产',NULL,1),
(13,'采购/物流',NULL,1),
(14,'餐饮/零售/酒店',NULL,1),
(15,'教育/培训',NULL,1),
(16,'医疗/健康',NULL,1),
(17,'生活服务',NULL,1),
(99,'其他',NULL,1),
(111,'软件开发',1,2),
(112,'人工智能',1,2),
(113,'数据',1,2),
(114,'测试',1,2),
(115,'运维与支持',1,2),
(116,'产品与项目',1,2),
(121,'电子与半导体',2,2),
(122,'通信',2,2),
(123,'电气与自动化',2,2),
(131,'运营',3,2),
(132,'客服',3,2),
(141,'销售',4,2),
(142,'商务',4,2),
(151,'市场营销',5,2),
(152,'公关与广告',5,2),
(161,'视觉设计',6,2),
(162,'产品与空间设计',6,2),
(163,'影视与演艺',6,2),
(164,'采编与翻译',6,2),
(171,'人力资源',7,2),
(172,'行政',7,2),
(173,'法律',7,2),
(174,'经营管理',7,2),
(181,'财务',8,2),
(182,'金融',8,2),
(191,'咨询与科研',9,2),
(192,'公共服务',9,2),
(201,'生产操作',10,2),
(202,'生产管理与质量',10,2),
(203,'机械与工艺',10,2),
(204,'化工与材料',10,2),
(211,'能源与环保',11,2),
(212,'农林牧渔',11,2),
(221,'工程设计',12,2),
(222,'工程管理',12,2),
(223,'建筑工人',12,2),
(224,'房地产与物业',12,2),
(231,'采购与贸易',13,2),
(232,'仓储与物流',13,2),
(233,'交通运输',13,2),
(241,'餐饮',14,2),
(242,'零售',14,2),
(243,'酒店与旅游',14,2),
(251,'教师',15,2),
(252,'教务与教研',15,2),
(253,'体育',15,2),
(261,'医护',16,2),
(262,'医药研发',16,2),
(271,'家政与安保',17,2),
(272,'美容与保健',17,2),
(273,'维修服务',17,2),
(274,'礼仪服务',17,2),
(999,'其他',99,2),
(1001,'软件开发',111,3),
(1002,'后端开发',111,3),
(1003,'Java开发',111,3),
(1004,'C/C++开发',111,3),
(1005,'Python开发',111,3),
(1006,'Go开发',111,3),
(1007,'PHP开发',111,3),
(1008,'.NET开发',111,3),
(1009,'前端开发',111,3),
(1010,'全栈开发',111,3),
(1011,'Android开发',111,3),
(1012,'iOS开发',111,3),
(1013,'客户端开发',111,3),
(1014,'游戏开发',111,3),
(1015,'音视频开发',111,3),
(1016,'区块链开发',111,3),
(1017,'架构师',111,3),
(1018,'技术管理',111,3),
(1019,'算法工程师',112,3),
(1020,'机器学习',112,3),
(1021,'自然语言处理',112,3),
(1022,'大模型算法',112,3),
(1023,'计算机视觉',112,3),
(1024,'语音算法',112,3),
(1025,'搜索推荐算法',112,3),
(1026,'自动驾驶与机器人',112,3),
(1027,'数据标注',112,3),
(1028,'数据分析',113,3),
(1029,'数据挖掘',113,3),
(1030,'大数据开发',113,3),
(1031,'数据仓库',113,3),
(1032,'软件测试',114,3),
(1033,'测试开发',114,3),
(1034,'硬件测试',114,3),
(1035,'运维工程师',115,3),
(1036,'网络工程师',115,3),
(1037,'数据库管理',115,3),
(1038,'网络安全',115,3),
(1039,'IT支持',115,3),
(1040,'技术支持',115,3),
(1041,'售前工程师',115,3),
(1042,'实施工程师',115,3),
(1043,'产品经理',116,3),
(1044,'产品助理',116,3),
(1045,'AI产品经理',116,3),
(1046,'数据产品经理',116,3),
(1047,'硬件产品经理',116,3),
(1048,'需求分析师',116,3),
(1049,'项目经理',116,3),
(1050,'项目助理',116,3),
(1051,'游戏策划',116,3),
(1052,'技术文档',116,3),
(1053,'硬件工程师',121,3),
(1054,'嵌入式开发',121,3),
(1055,'PCB设计',121,3),
(1056,'芯片设计',121,3),
(1057,'半导体工艺',121,3),
(1058,'光学工程师',121,3),
(1059,'通信工程师',122,3),
(1060,'射频工程师',122,3),
(1061,'电气工程师',123,3),
(1062,'自动化工程师',123,3),
(1063,'运营专员',131,3),
(1064,'产品运营',131,3),
(1065,'用户运营',131,3),
(1066,'内容运营',131,3),
(1067,'新媒体运营',131,3),
(1068,'活动运营',131,3),
(1069,'电商运营',131,3),
(1070,'跨境电商运营',131,3),
(1071,'商家运营',131,3),
(1072,'直播运营',131,3),
(1073,'游戏运营',131,3),
(1074,'数据运营',131,3),
(1075,'内容审核',131,3),
(1076,'客服专员',132,3),
(1077,'在线客服',132,3),
(1078,'电话客服',132,3),
(1079,'售后客服',132,3),
(1080,'客服主管',132,3),
(1081,'客户成功',132,3),
(1082,'销售专员',141,3),
(1083,'销售经理',141,3),
(1084,'客户经理',141,3),
(1085,'大客户销售',141,3),
(1086,'电话销售',141,3),
(1087,'网络销售',141,3),
(1088,'渠道销售',141,3),
(1089,'销售工程师',141,3),
(1090,'软件销售',141,3),
(1091,'广告销售',141,3),
(1092,'汽车销售',141,3),
(1093,'医药代表',141,3),
(1094,'课程顾问',141,3),
(1095,'房产经纪人',141,3),
(1096,'地推专员',141,3),
(1097,'商务拓展',142,3),
(1098,'销售助理',142,3),
(1099,'招投标专员',142,3),
(1100,'招商专员',142,3),
(1101,'市场专员',151,3),
(1102,'市场策划',151,3),
(1103,'品牌专员',151,3),
(1104,'网络推广',151,3),
(1105,'广告投放',151,3),
(1106,'活动策划',151,3),
(1107,'市场调研',151,3),
(1108,'公关专员',152,3),
(1109,'媒介专员',152,3),
(1110,'政府事务',152,3),
(1111,'广告客户执行',152,3),
(1112,'平面设计',161,3),
(1113,'视觉设计',161,3),
(1114,'UI设计',161,3),
(1115,'交互设计',161,3),
(1116,'用户研究',161,3),
(1117,'插画原画',161,3),
(1118,'三维动画',161,3),
(1119,'工业设计',162,3),
(1120,'室内设计',162,3),
(1121,'服装设计',162,3),
(1122,'视频剪辑',163,3),
(1123,'摄影摄像',163,3),
(1124,'编导',163,3),
(1125,'主播',163,3),
(1126,'演艺人员',163,3),
(1127,'艺人经纪',163,3),
(1128,'音频制作',163,3),
(1129,'编辑',164,3),
(1130,'记者',164,3),
(1131,'文案',164,3),
(1132,'翻译',164,3),
(1133,'人事专员',171,3),
(1134,'人力资源经理',171,3),
(1135,'招聘专员',171,3),
(1136,'HRBP',171,3),
(1137,'薪酬绩效',171,3),
(1138,'培训与组织发展',171,3),
(1139,'猎头顾问',171,3),
(1140,'行政专员',172,3),
(1141,'文员',172,3),
(1142,'前台',172,3),
(1143,'秘书助理',172,3),
(1144,'法务',173,3),
(1145,'律师',173,3),
(1146,'知识产权',173,3),
(1147,'合规专员',173,3),
(1148,'高级管理',174,3),
(1149,'管理培训生',174,3),
(1150,'会计',181,3),
(1151,'出纳',181,3),
(1152,'财务经理',181,3),
(1153,'财务分析',181,3),
(1154,'成本会计',181,3),
(1155,'税务专员',181,3),
(1156,'审计',181,3),
(1157,'投资经理',182,3),
(1158,'金融研究',182,3),
(1159,'证券业务',182,3),
(1160,'风控专员',182,3),
(1161,'理财顾问',182,3),
(1162,'信贷专员',182,3),
(1163,'银行柜员',182,3),
(1164,'催收专员',182,3),
(1165,'保险顾问',182,3),
(1166,'核保理赔',182,3),
(1167,'精算师',182,3),
(1168,'咨询顾问',191,3),
(1169,'商业分析',191,3),
(1170,'科研人员',191,3),
(1171,'检测认证',191,3),
(1172,'社会工作者',192,3),
(1173,'心理咨询师',192,3),
(1174,'普工',201,3),
(1175,'包装工',201,3),
(1176,'装配工',201,3),
(1177,'焊工',201,3),
(1178,'电工',201,3),
(1179,'钳工',201,3),
(1180,'数控机加工',201,3),
(1181,'钣金冲压工',201,3),
(1182,'注塑工',201,3),
(1183,'喷涂打磨工',201,3),
(1184,'缝纫工',201,3),
(1185,'印刷工',201,3),
(1186,'锅炉工',201,3),
(1187,'设备维修工',201,3),
(1188,'生产主管',202,3),
(1189,'生产计划',202,3),
(1190,'质检员',202,3),
(1191,'质量工程师',202,3),
(1192,'安全员',202,3),
(1193,'机械工程师',203,3),
(1194,'结构工程师',203,3),
(1195,'模具设计',203,3),
(1196,'工艺工程师',203,3),
(1197,'设备工程师',203,3),
(1198,'制图员',203,3),
(1199,'汽车工程师',203,3),
(1200,'化工工程师',204,3),
(1201,'材料工程师',204,3),
(1202,'实验员',204,3),
(1203,'食品研发',204,3),
(1204,'电力工程师',211,3),
(1205,'新能源工程师',211,3),
(1206,'环保工程师',211,3),
(1207,'地质采矿',211,3),
(1208,'农艺师',212,3),
(1209,'养殖员',212,3),
(1210,'兽医',212,3),
(1211,'园艺绿化',212,3),
(1212,'建筑设计',221,3),
(1213,'土木结构设计',221,3),
(1214,'暖通给排水',221,3),
(1215,'景观设计',221,3),
(1216,'弱电工程师',221,3),
(1217,'工程项目经理',222,3),
(1218,'施工员',222,3),
(1219,'工程造价',222,3),
(1220,'工程监理',222,3),
(1221,'测绘员',222,3),
(1222,'资料员',222,3),
(1223,'泥瓦工',223,3),
(1224,'木工',223,3),
(1225,'水电工',223,3),
(1226,'油漆工',223,3),
(1227,'建筑工',223,3),
(1228,'工程机械司机',223,3),
(1229,'房地产开发',224,3),
(1230,'物业管理',224,3),
(1231,'采购',231,3),
(1232,'供应链管理',231,3),
(1233,'外贸业务',231,3),
(1234,'跟单员',231,3),
(1235,'报关单证',231,3),
(1236,'物流专员',232,3),
(1237,'仓库管理',232,3),
(1238,'分拣员',232,3),
(1239,'搬运工',232,3),
(1240,'叉车工',232,3),
(1241,'快递员',232,3),
(1242,'配送员',232,3),
(1243,'货运司机',233,3),
(1244,'商务司机',233,3),
(1245,'客运司机',233,3),
(1246,'乘务员',233,3),
(1247,'厨师',241,3),
(1248,'面点烘焙师',241,3),
(1249,'后厨帮工',241,3),
(1250,'服务员',241,3),
(1251,'咖啡茶饮师',241,3),
(1252,'餐饮店长',241,3),
(1253,'店长',242,3),
(1254,'导购',242,3),
(1255,'收银员',242,3),
(1256,'理货员',242,3),
(1257,'门店督导',242,3),
(1258,'酒店前台',243,3),
(1259,'客房服务员',243,3),
(1260,'酒店管理',243,3),
(1261,'导游',243,3),
(1262,'旅游顾问',243,3),
(1263,'教师',251,3),
(1264,'文科教师',251,3),
(1265,'理科教师',251,3),
(1266,'外语教师',251,3),
(1267,'幼儿教师',251,3),
(1268,'艺术教师',251,3),
(1269,'IT讲师',251,3),
(1270,'培训讲师',251,3),
(1271,'高校教师',251,3),
(1272,'助教班主任',252,3),
(1273,'教务管理',252,3),
(1274,'课程研发',252,3),
(1275,'留学顾问',252,3),
(1276,'健身教练',253,3),
(1277,'体育教练',253,3),
(1278,'驾校教练',253,3),
(1279,'临床医生',261,3),
(1280,'口腔医生',261,3),
(1281,'中医师',261,3),
(1282,'医学影像与检验',261,3),
(1283,'护士',261,3),
(1284,'药剂师',261,3),
(1285,'康复治疗师',261,3),
(1286,'健康管理师',261,3),
(1287,'验光师',261,3),
(1288,'医美咨询',261,3),
(1289,'药物研发',262,3),
(1290,'生物技术',262,3),
(1291,'临床研究',262,3),
(1292,'药械注册',262,3),
(1293,'医疗器械工程师',262,3),
(1294,'保安',271,3),
(1295,'消防员',271,3),
(1296,'保洁',271,3),
(1297,'家政保姆',271,3),
(1298,'月嫂育婴',271,3),
(1299,'护工',271,3),
(1300,'美容师',272,3),
(1301,'美发师',272,3),
(1302,'美甲化妆师',272,3),
(1303,'按摩理疗师',272,3),
(1304,'宠物美容师',272,3),
(1305,'汽车维修',273,3),
(1306,'汽车美容',273,3),
(1307,'家电安装维修',273,3),
(1308,'殡葬服务',274,3),
(9999,'其他',999,3);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_job_region_relation` (
  `id` bigint(20) NOT NULL,
  `job_id` bigint(20) NOT NULL,
  `region_code` varchar(6) NOT NULL,
  `create_time` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`id`),
  KEY `winnow_job_region` (`job_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_job_region_relation` VALUES
(6,5,'330100','2027-01-02 15:24:20'),
(7,5,'310000','2027-01-02 15:24:20'),
(9,8,'320500','2027-01-02 15:24:20'),
(11,10,'510100','2027-01-02 15:24:20'),
(13,12,'440100','2027-01-02 15:24:20'),
(19,18,'430200','2027-01-02 15:24:20'),
(21,20,'310000','2027-01-02 15:24:20'),
(23,22,'110000','2027-01-02 15:24:20'),
(25,24,'440300','2027-01-02 15:24:20');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_job_skill_tag_relation` (
  `id` bigint(20) NOT NULL,
  `job_id` bigint(20) NOT NULL,
  `skill_tag_id` bigint(20) NOT NULL,
  `create_time` datetime NOT NULL DEFAULT current_timestamp(),
  PRIMARY KEY (`id`),
  UNIQUE KEY `uk_job_skill` (`job_id`,`skill_tag_id`),
  KEY `idx_skill_tag_id` (`skill_tag_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_job_skill_tag_relation` VALUES
(26,5,301,'2027-01-02 15:24:21'),
(27,5,302,'2027-01-02 15:24:21'),
(28,5,303,'2027-01-02 15:24:21'),
(29,5,306,'2027-01-02 15:24:21'),
(30,5,307,'2027-01-02 15:24:21'),
(31,5,309,'2027-01-02 15:24:21'),
(32,10,25004,'2027-01-02 15:24:21'),
(33,12,15201,'2027-01-02 15:24:21'),
(34,18,28301,'2027-01-02 15:24:21'),
(35,18,28302,'2027-01-02 15:24:21'),
(36,20,3002,'2027-01-02 15:24:21'),
(37,20,3005,'2027-01-02 15:24:21'),
(38,20,3008,'2027-01-02 15:24:21'),
(39,22,4301,'2027-01-02 15:24:21'),
(40,22,4302,'2027-01-02 15:24:21'),
(41,22,4304,'2027-01-02 15:24:21'),
(42,24,1905,'2027-01-02 15:24:21');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `bg_skill_tag` (
  `id` bigint(20) NOT NULL,
  `name` varchar(100) NOT NULL,
  `category_id` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `bg_skill_tag` VALUES
(301,'Java',1003),
(302,'Spring',1003),
(303,'Spring Boot',1003),
(304,'Spring Cloud',1003),
(305,'MyBatis',1003),
(306,'MySQL',1003),
(307,'Redis',1003),
(308,'JVM',1003),
(309,'Kafka',1003),
(310,'Dubbo',1003),
(311,'微服务',1003),
(312,'多线程',1003),
(1901,'Python',1019),
(1902,'C++',1019),
(1903,'机器学习',1019),
(1904,'深度学习',1019),
(1905,'PyTorch',1019),
(1906,'TensorFlow',1019),
(1907,'运筹优化',1019),
(3001,'Hadoop',1030),
(3002,'Spark',1030),
(3003,'Flink',1030),
(3004,'Hive',1030),
(3005,'Kafka',1030),
(3006,'HBase',1030),
(3007,'Scala',1030),
(3008,'SQL',1030),
(4301,'需求分析',1043),
(4302,'产品规划',1043),
(4303,'产品设计',1043),
(4304,'Axure',1043),
(4305,'竞品分析',1043),
(4306,'数据分析',1043),
(4307,'用户研究',1043),
(15201,'预算管理',1152),
(15202,'财务分析',1152),
(15203,'税务筹划',1152),
(15204,'资金管理',1152),
(15205,'CPA',1152),
(17401,'设备操作',1174),
(17402,'流水线作业',1174),
(17403,'5S',1174),
(25001,'顾客服务',1250),
(25002,'摆台',1250),
(25003,'收银',1250),
(25004,'健康证',1250),
(28301,'护士执业证',1283),
(28302,'临床护理',1283),
(28303,'静脉穿刺',1283),
(28304,'急救',1283);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_address` (
  `digest` varchar(32) NOT NULL,
  `free_ms` bigint(20) NOT NULL,
  `failures` bigint(20) NOT NULL,
  PRIMARY KEY (`digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_address` VALUES
('7459f953c9822897cf5dfb0d93bec24f',1798903463883,0);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_alert` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `kind` varchar(10) NOT NULL,
  `dimension` varchar(10) NOT NULL,
  `name` varchar(255) NOT NULL,
  `state` varchar(10) NOT NULL,
  `opened_ms` bigint(20) NOT NULL,
  `ended_ms` bigint(20) DEFAULT NULL,
  `clear_since_ms` bigint(20) NOT NULL DEFAULT 0,
  `since_ms` bigint(20) NOT NULL DEFAULT 0,
  `seen` bigint(20) NOT NULL DEFAULT 0,
  `anomalies` bigint(20) NOT NULL DEFAULT 0,
  `usual_rate` double NOT NULL DEFAULT 0,
  `limit_rate` double NOT NULL DEFAULT 0,
  `mark_hour` bigint(20) NOT NULL DEFAULT 0,
  `mark_seen` bigint(20) NOT NULL DEFAULT 0,
  `mark_anomalies` bigint(20) NOT NULL DEFAULT 0,
  `reason` text DEFAULT NULL,
  `title` text DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `winnow_alert_state` (`state`,`id`),
  KEY `winnow_alert_ended` (`ended_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_alert` VALUES
(1,'pause','','pushes to search wait','open',1798903463672,NULL,0,1798903463672,0,0,0,0,0,0,0,'pushes to search wait: HTTP 404: {\"error\":{\"code\":\"not_found\",\"message\":\"There is no such route.\"}}','Paused: pushes to search wait');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_alert_person` (
  `alert_id` bigint(20) NOT NULL,
  `person` varchar(100) NOT NULL,
  PRIMARY KEY (`alert_id`,`person`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_anomaly` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `kind` varchar(10) NOT NULL,
  `subject_id` bigint(20) NOT NULL,
  `type` varchar(64) NOT NULL,
  `site` varchar(255) NOT NULL,
  `state` varchar(10) NOT NULL,
  `action` varchar(10) NOT NULL,
  `version` bigint(20) NOT NULL DEFAULT 1,
  `found_ms` bigint(20) NOT NULL,
  `changed_ms` bigint(20) NOT NULL,
  `changed_by` varchar(100) DEFAULT NULL,
  `is_forced` smallint(6) NOT NULL DEFAULT 0,
  `is_draft` smallint(6) NOT NULL DEFAULT 0,
  `exe_crawler_id` varchar(64) NOT NULL,
  `exe_gather_id` varchar(64) NOT NULL,
  `exe_rule_id` varchar(100) NOT NULL,
  `exe_group_id` bigint(20) DEFAULT NULL,
  `exe_index_type` varchar(255) DEFAULT NULL,
  `exe_ptime` varchar(64) DEFAULT NULL,
  `exe_gather_time` varchar(64) DEFAULT NULL,
  `exe_check_time` varchar(64) NOT NULL,
  `exe_domain` varchar(255) DEFAULT NULL,
  `exe_title` text DEFAULT NULL,
  `exe_url` text DEFAULT NULL,
  `findings` mediumtext NOT NULL,
  `edits` mediumtext DEFAULT NULL,
  `posting` mediumtext DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `winnow_anomaly_subject` (`subject_id`,`kind`),
  KEY `winnow_anomaly_time` (`found_ms`,`id`),
  KEY `winnow_anomaly_state` (`state`,`found_ms`,`id`),
  KEY `winnow_anomaly_action` (`action`,`found_ms`,`id`),
  KEY `winnow_anomaly_type` (`type`,`found_ms`,`id`),
  KEY `winnow_anomaly_site` (`site`,`found_ms`,`id`),
  KEY `winnow_anomaly_person` (`exe_crawler_id`,`found_ms`,`id`),
  KEY `winnow_anomaly_collector` (`exe_gather_id`,`found_ms`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_anomaly` VALUES
(1,'posting',10,'job','jobs.example.com','open','quarantine',1,1798903460630,1798903460634,NULL,0,0,'','','job-description-short',13,'job',NULL,'2027-01-02 15:24:20','2027-01-02 23:24:20','jobs.example.com','Java开发工程师','https://jobs.example.com/1','[{\"rule\":\"job-description-short\",\"field\":\"description\",\"action\":\"quarantine\",\"message\":\"is under 20 characters\",\"text\":\"详情面谈\",\"span\":[0,12]}]',NULL,'{\"job_title\":\"Java开发工程师\",\"salary\":\"15-25K\",\"location\":\"杭州-滨江区\",\"company\":\"杭州澄江乙科技有限公司\",\"experience\":\"\",\"education\":\"\",\"description\":\"详情面谈\",\"detail_url\":\"https://jobs.example.com/1\"}'),
(2,'posting',9,'job','jobs.example.com','open','park',1,1798903460759,1798903460759,NULL,0,0,'','','parked',13,'job',NULL,'2027-01-02 15:24:20','2027-01-02 23:24:20','jobs.example.com','Java开发工程师','https://jobs.example.com/0','[{\"rule\":\"parked\",\"field\":\"\",\"action\":\"quarantine\",\"message\":\"the provider\'s moderation refused the text (HTTP 400 invalid_request_error: Content Exists Risk)\"}]',NULL,'{\"job_title\":\"Java开发工程师\",\"salary\":\"15-25K\",\"location\":\"杭州-滨江区\",\"company\":\"杭州澄江甲科技有限公司\",\"experience\":\"\",\"education\":\"\",\"description\":\"岗位职责：1、负责第0号订单服务的开发；2、优化MySQL查询。任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot。\",\"detail_url\":\"https://jobs.example.com/0\"}'),
(3,'record',4,'news','daily.example.com','open','quarantine',1,1798903460772,1798903460776,NULL,0,0,'admin','spider-1','required',1,'news','2024-05-02 08:00:00','2024-05-02 09:00:00','2027-01-02 23:24:20','daily.example.com','滨江公园第3段步道开放','https://daily.example.com/3.html','[{\"rule\":\"required\",\"field\":\"content\",\"action\":\"quarantine\",\"message\":\"is empty\"}]',NULL,NULL),
(4,'record',5,'news','daily.example.com','dismissed','quarantine',2,1798903460772,1798903463894,'token:frozen',0,0,'admin','spider-1','no-bets',1,'news','2024-05-02 08:00:00','2024-05-02 09:00:00','2027-01-02 23:24:20','daily.example.com','滨江公园第4段步道开放','https://daily.example.com/4.html','[{\"rule\":\"no-bets\",\"field\":\"content\",\"action\":\"quarantine\",\"message\":\"holds “博彩”\",\"text\":\"博彩\",\"span\":[0,6]}]',NULL,NULL);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_anomaly_rule` (
  `rule_id` varchar(100) NOT NULL,
  `found_ms` bigint(20) NOT NULL,
  `anomaly_id` bigint(20) NOT NULL,
  PRIMARY KEY (`rule_id`,`found_ms`,`anomaly_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_anomaly_rule` VALUES
('job-description-short',1798903460630,1),
('no-bets',1798903460772,4),
('parked',1798903460759,2),
('required',1798903460772,3);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_answer` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `cache_key` varchar(32) NOT NULL,
  `answer` mediumtext NOT NULL,
  `created_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `winnow_answer_key` (`cache_key`)
) ENGINE=InnoDB AUTO_INCREMENT=25 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_answer` VALUES
(1,'3096f2eff50d6ad74bf102492582e676','{\"category\":\"1174\",\"sections\":\"--d-r--\",\"skills\":[],\"tags\":[\"装配\",\"团队协作\",\"沟通协调\",\"问题解决\"]}',1798903460748),
(2,'c3505d4dd09424613400158e01223d30','{\"category\":\"1003\",\"company\":\"青禾云图\",\"industry\":\"1101\",\"sections\":\"--ddd-rrr-bb-\",\"skills\":[\"Java\",\"MySQL\",\"Node.js\",\"Spring Boot\",\"Redis\",\"Kafka\",\"Kubernetes\"],\"tags\":[\"团队协作\",\"沟通协调\",\"问题解决\",\"业务支持\"]}',1798903460748),
(3,'dd136453056919f94d19f0b07192dccb','{\"category\":\"1152\",\"industry\":\"602\",\"sections\":\"-dddd-rrr\",\"skills\":[\"财务报表\",\"纳税申报\",\"会计职称\",\"金蝶\",\"Excel\"],\"tags\":[\"纳税申报\",\"团队协作\",\"沟通协调\",\"问题解决\"]}',1798903460748),
(4,'ffe219d5c29d3e7e1fe401a4c616c6b1','{\"category\":\"1250\",\"industry\":\"1001\",\"sections\":\"-dr---\",\"skills\":\"健康证\",\"tags\":[\"餐饮服务\",\"团队协作\",\"沟通协调\",\"问题解决\"],\"title\":\"服务员\"}',1798903460748),
(5,'0c12d73e70b9f82b2c20d28781a44991','{\"category\":\"1030\",\"sections\":\"---dd-rr-b--\",\"skills\":[\"Spark\",\"Kafka\",\"Python\",\"SQL\"],\"tags\":[\"团队协作\",\"沟通协调\",\"问题解决\",\"业务支持\"]}',1798903460750),
(6,'69da5bc68cde9da84721b5ef05888efd','{\"category\":\"1283\",\"sections\":\"---dd-rrr-----\",\"skills\":\"护士执业证\",\"tags\":[\"临床护理\",\"团队协作\",\"沟通协调\",\"问题解决\"]}',1798903460750),
(7,'0532b927e61a23c2326c2cc7b7fe4cf1','{\"category\":\"1019\",\"sections\":\"-dd-rrr\",\"skills\":[\"PyTorch\",\"OpenCV\"],\"tags\":[\"质量检验\",\"算法研发\",\"团队协作\",\"沟通协调\"]}',1798903460752),
(8,'ab1cdae0b868f3989cbd513f6b86f9fb','{\"category\":\"1043\",\"industry\":\"103\",\"sections\":\"-dd-rr-b--\",\"skills\":[\"SaaS\",\"Axure\",\"SQL\"],\"tags\":[\"需求分析\",\"团队协作\",\"沟通协调\",\"问题解决\"]}',1798903460752),
(9,'1153465e405cce574d5a930ce3006fda','{\"valid\":\"false\"}',1798903460786),
(10,'22e136cdb528395cf2ce3f5c28b66a6b','{\"valid\":\"false\"}',1798903460786),
(11,'426f8b272c2e2d42af38721f36f53a3a','{\"address\":\"杭州市示例路402号\",\"city\":\"杭州\",\"description\":\"榕川食品成立于1991年，总部位于杭州，长期深耕游戏领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。\",\"financing\":\"不需要融资\",\"founded\":\"1991\",\"industry\":\"104\",\"name\":\"杭州榕川食品有限公司\",\"news\":[\"榕川食品发布新一代游戏产品\",\"榕川食品在杭州设立研发中心\",\"榕川食品与多家伙伴签署战略合作协议\"],\"scale\":\"10000人以上\",\"summary\":\"榕川食品是一家总部位于杭州、专注于游戏的企业。\",\"tags\":[\"游戏\",\"技术研发\",\"客户服务\"],\"type\":\"民营企业\",\"valid\":\"true\",\"website\":\"https://www.example.com/901\"}',1798903460786),
(12,'684583f524b27c9e8b505592875dbef5','{\"address\":\"成都市示例路314号\",\"city\":\"成都\",\"description\":\"青禾云图成立于2003年，总部位于成都，长期深耕装修装饰领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。\",\"financing\":\"B轮\",\"founded\":\"2003\",\"industry\":\"403\",\"name\":\"成都青禾云图有限公司\",\"news\":[\"青禾云图发布新一代装修装饰产品\",\"青禾云图在成都设立研发中心\",\"青禾云图与多家伙伴签署战略合作协议\"],\"scale\":\"500-999人\",\"summary\":\"青禾云图是一家总部位于成都、专注于装修装饰的企业。\",\"tags\":[\"装修装饰\",\"技术研发\",\"客户服务\"],\"type\":\"外资企业\",\"valid\":\"true\",\"website\":\"https://www.example.com/813\"}',1798903460786),
(13,'916e521ea497f419693e45ff9667a4e0','{\"address\":\"广州市示例路12号\",\"city\":\"广州\",\"description\":\"巷口小满火锅成立于2011年，总部位于广州，长期深耕广告公关领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。\",\"financing\":\"不需要融资\",\"founded\":\"2011\",\"industry\":\"901\",\"name\":\"广州巷口小满火锅有限公司\",\"news\":[\"巷口小满火锅发布新一代广告公关产品\",\"巷口小满火锅在广州设立研发中心\",\"巷口小满火锅与多家伙伴签署战略合作协议\"],\"scale\":\"10000人以上\",\"summary\":\"巷口小满火锅是一家总部位于广州、专注于广告公关的企业。\",\"tags\":[\"广告公关\",\"技术研发\",\"客户服务\"],\"type\":\"国企\",\"valid\":\"true\",\"valuation\":\"91亿元\",\"website\":\"https://www.example.com/511\"}',1798903460786),
(14,'b79b40df39ac372ce2f2031fe987ef3e','{\"valid\":\"false\"}',1798903460786),
(15,'c5b09ddcc9a16928836cf330a45150c9','{\"valid\":\"false\"}',1798903460786),
(16,'de0f299ab89ee8dc6f3e589a00cb0500','{\"address\":\"杭州市示例路480号\",\"city\":\"杭州\",\"description\":\"株洲市澄江康复医院成立于1999年，总部位于杭州，长期深耕广告公关领域。公司围绕客户需求提供产品、解决方案与配套服务，业务覆盖国内主要城市，并设有研发、销售和交付团队。本段文字由测试服务器生成，只用来模拟真实回答的长度，并不描述任何真实的企业。\",\"financing\":\"B轮\",\"founded\":\"1999\",\"industry\":\"901\",\"name\":\"杭州株洲市澄江康复医院有限公司\",\"news\":[\"株洲市澄江康复医院发布新一代广告公关产品\",\"株洲市澄江康复医院在杭州设立研发中心\",\"株洲市澄江康复医院与多家伙伴签署战略合作协议\"],\"scale\":\"500-999人\",\"summary\":\"株洲市澄江康复医院是一家总部位于杭州、专注于广告公关的企业。\",\"tags\":[\"广告公关\",\"技术研发\",\"客户服务\"],\"type\":\"独角兽\",\"valid\":\"true\",\"valuation\":\"79亿元\",\"website\":\"https://www.example.com/479\"}',1798903460786),
(17,'23d054e625f815de484e2555fe22f8a9','{\"pool\":\"pytorch\"}',1798903461255),
(18,'33f66a8cd493a60e12b188f0f7f381d7','{\"pool\":\"健康证\"}',1798903461255),
(19,'48b39e71762133a6cf730d99f49ba858','{\"pool\":[\"需求分析\",\"产品规划\",\"axure\"]}',1798903461255),
(20,'84991b8ee40d288f13493ca1b975c930','{\"pool\":[\"护士执业证\",\"临床护理\"]}',1798903461255),
(21,'889c599d5bf2ef65de6dd6eaf2576f22','{\"pool\":\"预算管理\"}',1798903461255),
(22,'9cc0cd29c35be54ba4ffbf8f5b579778','{\"pool\":[\"java\",\"spring\",\"springboot\",\"mysql\",\"redis\",\"kafka\"]}',1798903461255),
(23,'a38dc60e5a96d6c4b0ffa2af7cc75301','{\"pool\":[\"spark\",\"kafka\",\"sql\"]}',1798903461255),
(24,'ab70f81bd61cadbe1efdd0c571e10472','{\"pool\":[]}',1798903461255);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_arrival` (
  `origin_id` bigint(20) NOT NULL,
  `place` bigint(20) NOT NULL,
  `line` bigint(20) NOT NULL,
  `source_id` bigint(20) NOT NULL,
  PRIMARY KEY (`origin_id`,`place`),
  KEY `winnow_arrival_source` (`source_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_arrival` VALUES
(1,1,1,1),
(1,2,2,2),
(1,3,3,3),
(1,4,4,4),
(1,5,5,5),
(1,6,6,6),
(1,7,7,7),
(1,8,8,8),
(1,9,9,9),
(1,10,10,10),
(4,1,1,11),
(5,1,1,12);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_audit` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `at_ms` bigint(20) NOT NULL,
  `who` varchar(110) NOT NULL,
  `action` varchar(20) NOT NULL,
  `kind` varchar(20) NOT NULL,
  `name` varchar(200) NOT NULL,
  `before_json` mediumtext DEFAULT NULL,
  `after_json` mediumtext DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `winnow_audit_object` (`kind`,`name`,`id`),
  KEY `winnow_audit_kind` (`kind`,`id`),
  KEY `winnow_audit_who` (`who`,`id`)
) ENGINE=InnoDB AUTO_INCREMENT=10 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_audit` VALUES
(1,1798903460355,'cli:root','edit','type','news','{\"name\":\"news\",\"label\":\"新闻\",\"group_id\":1,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":false,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"news\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30},\"version\":0}','{\"name\":\"news\",\"label\":\"新闻\",\"group_id\":1,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":false,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"news\",\"push_interface\":\"search\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30},\"version\":2}'),
(2,1798903460356,'cli:root','add','rule','no-bets',NULL,'{\"id\":\"no-bets\",\"kind\":2,\"check\":\"contains\",\"description\":\"\",\"types\":[],\"fields\":[\"content\"],\"action\":\"quarantine\",\"keywords\":[\"博彩\"],\"patterns\":[],\"limit\":null,\"enabled\":true,\"version\":2}'),
(3,1798903460356,'cli:root','add','source','daily',NULL,'{\"name\":\"daily\",\"domains\":[\"daily.example.com\"],\"defaults\":{\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\"},\"time_zone\":\"\",\"date_order\":\"unknown\",\"salary_period\":\"\",\"version\":2}'),
(4,1798903460356,'cli:root','add','push_interface','search',NULL,'{\"name\":\"search\",\"urls\":[\"http://127.0.0.1:35849/v1/nowhere\"],\"topic\":\"\",\"version\":2}'),
(5,1798903460462,'cli:root','add','person','admin',NULL,'{\"name\":\"admin\",\"display_name\":\"\",\"role\":\"admin\",\"email\":\"\",\"chat\":null,\"has_password\":true,\"disabled\":false,\"version\":2}'),
(6,1798903460490,'cli:root','add','token','spider-1',NULL,'{\"id\":\"1\",\"name\":\"spider-1\",\"role\":\"crawler\",\"owner\":null,\"source\":\"daily\",\"created_ms\":1798903460490,\"expires_ms\":null,\"used_ms\":null}'),
(7,1798903460524,'cli:root','add','token','frozen',NULL,'{\"id\":\"2\",\"name\":\"frozen\",\"role\":\"admin\",\"owner\":null,\"source\":null,\"created_ms\":1798903460523,\"expires_ms\":null,\"used_ms\":null}'),
(8,1798903463895,'token:frozen','dismiss','anomaly','4','{\"state\":\"open\",\"edits\":{}}','{\"state\":\"dismissed\",\"edits\":{}}'),
(9,1798903463902,'token:frozen','edit','job','5','{\"title\":\"高级Java开发工程师\"}','{\"title\":\"后端工程师（已改）\"}');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_batch` (
  `id` bigint(20) NOT NULL,
  `endpoint` varchar(60) NOT NULL,
  `model` varchar(200) NOT NULL,
  `state` varchar(10) NOT NULL,
  `owner` bigint(20) DEFAULT NULL,
  `bytes` bigint(20) NOT NULL,
  `file_id` varchar(200) DEFAULT NULL,
  `remote_id` varchar(200) DEFAULT NULL,
  `changed_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_batch_line` (
  `call_id` bigint(20) NOT NULL,
  `batch_id` bigint(20) NOT NULL,
  `topic` varchar(20) NOT NULL,
  `context_tokens` bigint(20) NOT NULL,
  `output_tokens` bigint(20) NOT NULL,
  `pack_size` int(11) NOT NULL,
  `input_tokens` bigint(20) NOT NULL,
  `reserved_tokens` bigint(20) NOT NULL,
  `reserved_money` double NOT NULL,
  `reply` mediumtext DEFAULT NULL,
  `body` mediumtext DEFAULT NULL,
  PRIMARY KEY (`call_id`),
  KEY `winnow_batch_line_batch` (`batch_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_batch_member` (
  `cache_key` varchar(32) NOT NULL,
  `call_id` bigint(20) NOT NULL,
  `place` bigint(20) NOT NULL,
  PRIMARY KEY (`cache_key`),
  KEY `winnow_batch_member_call` (`call_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_budget_hold` (
  `node_id` bigint(20) NOT NULL,
  `day` varchar(10) NOT NULL,
  `money` double NOT NULL,
  `tokens` bigint(20) NOT NULL,
  `in_use` smallint(6) NOT NULL,
  `renewed_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`node_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_call` (
  `id` bigint(20) NOT NULL,
  `day` varchar(10) NOT NULL,
  `endpoint` varchar(60) NOT NULL,
  `model` varchar(200) NOT NULL,
  `topic` varchar(20) NOT NULL,
  `result` varchar(20) NOT NULL,
  `in_batch` smallint(6) NOT NULL,
  `input_tokens` bigint(20) NOT NULL,
  `cached_tokens` bigint(20) NOT NULL,
  `output_tokens` bigint(20) NOT NULL,
  `reasoning_tokens` bigint(20) NOT NULL,
  `money` double NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_call` VALUES
(1886286995239675730,'2027-01-02','main','fake','postings','moderation',0,0,0,0,0,0),
(1886286995243495489,'2027-01-02','main','fake','postings','ok',0,3687,0,234,0,0.009246),
(1886286995243495490,'2027-01-02','main','fake','postings','moderation',0,0,0,0,0,0),
(1886286995258057791,'2027-01-02','main','fake','postings','ok',0,3557,3225,106,0,0.007962),
(1886286995258057792,'2027-01-02','main','fake','postings','moderation',0,0,0,0,0,0),
(1886286995258650371,'2027-01-02','main','fake','postings','ok',0,3337,3225,62,0,0.00717),
(1886286995259082184,'2027-01-02','main','fake','postings','moderation',0,0,0,0,0,0),
(1886286995259589744,'2027-01-02','main','fake','postings','moderation',0,0,0,0,0,0),
(1886286995259874435,'2027-01-02','main','fake','postings','ok',0,3313,3225,51,0,0.007034),
(1886286995259874436,'2027-01-02','main','fake','probe','ok',0,3253,3225,44,0,0.006858),
(1886286995290554414,'2027-01-02','main','fake','companies','ok',0,824,0,918,0,0.008992),
(1886286995788866722,'2027-01-02','main','fake','skills','ok',0,499,0,107,0,0.001854);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_call_row` (
  `call_id` bigint(20) NOT NULL,
  `kind` varchar(10) NOT NULL,
  `subject_id` bigint(20) NOT NULL,
  `cost_share` double NOT NULL,
  PRIMARY KEY (`call_id`,`kind`,`subject_id`),
  KEY `winnow_call_row_subject` (`subject_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_call_row` VALUES
(1886286995239675730,'posting',1,0.125),
(1886286995239675730,'posting',2,0.10989717223650386),
(1886286995239675730,'posting',3,0.09832904884318766),
(1886286995239675730,'posting',4,0.1089331619537275),
(1886286995239675730,'posting',5,0.1275706940874036),
(1886286995239675730,'posting',6,0.12596401028277635),
(1886286995239675730,'posting',7,0.10925449871465295),
(1886286995239675730,'posting',8,0.10089974293059126),
(1886286995239675730,'posting',9,0.09415167095115681),
(1886286995243495489,'posting',1,0.282703488372093),
(1886286995243495489,'posting',2,0.24854651162790697),
(1886286995243495489,'posting',3,0.22238372093023256),
(1886286995243495489,'posting',4,0.24636627906976744),
(1886286995243495490,'posting',5,0.22868663594470046),
(1886286995243495490,'posting',6,0.22580645161290322),
(1886286995243495490,'posting',7,0.195852534562212),
(1886286995243495490,'posting',8,0.18087557603686635),
(1886286995243495490,'posting',9,0.16877880184331798),
(1886286995258057791,'posting',5,0.5031685678073511),
(1886286995258057791,'posting',6,0.4968314321926489),
(1886286995258057792,'posting',7,0.3590285110876452),
(1886286995258057792,'posting',8,0.33157338965153116),
(1886286995258057792,'posting',9,0.3093980992608237),
(1886286995258650371,'posting',7,1),
(1886286995259082184,'posting',8,0.5172981878088962),
(1886286995259082184,'posting',9,0.4827018121911038),
(1886286995259589744,'posting',9,1),
(1886286995259874435,'posting',8,1),
(1886286995290554414,'company',1,0.12491198422757357),
(1886286995290554414,'company',2,0.12505280946345584),
(1886286995290554414,'company',3,0.12505280946345584),
(1886286995290554414,'company',4,0.12491198422757357),
(1886286995290554414,'company',14,0.1251936346993381),
(1886286995290554414,'company',15,0.12505280946345584),
(1886286995290554414,'company',16,0.12491198422757357),
(1886286995290554414,'company',17,0.12491198422757357),
(1886286995788866722,'skills',1,0.21755725190839695),
(1886286995788866722,'skills',2,0.07506361323155217),
(1886286995788866722,'skills',3,0.089058524173028),
(1886286995788866722,'skills',4,0.11323155216284987),
(1886286995788866722,'skills',5,0.11323155216284987),
(1886286995788866722,'skills',6,0.138676844783715),
(1886286995788866722,'skills',7,0.14885496183206107),
(1886286995788866722,'skills',8,0.10432569974554708);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_company` (
  `company_id` bigint(20) NOT NULL,
  `model` varchar(200) NOT NULL,
  `supplied_fields` text NOT NULL,
  `finished_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`company_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_company` VALUES
(1,'fake','[\"name\",\"region_code\",\"company_type\",\"industry_id\",\"tags\",\"summary\",\"description\",\"founded_year\",\"address\",\"scale\",\"website\",\"financing_stage\",\"news\"]',1798903460793),
(2,'fake','[]',1798903460793),
(3,'fake','[\"name\",\"region_code\",\"company_type\",\"industry_id\",\"tags\",\"summary\",\"description\",\"founded_year\",\"address\",\"scale\",\"website\",\"financing_stage\",\"latest_valuation\",\"news\"]',1798903460793),
(4,'fake','[\"name\",\"region_code\",\"company_type\",\"industry_id\",\"tags\",\"summary\",\"description\",\"founded_year\",\"address\",\"scale\",\"website\",\"financing_stage\",\"news\"]',1798903460793),
(14,'fake','[\"name\",\"region_code\",\"company_type\",\"industry_id\",\"tags\",\"summary\",\"description\",\"founded_year\",\"address\",\"scale\",\"website\",\"financing_stage\",\"latest_valuation\",\"news\"]',1798903460793),
(15,'fake','[]',1798903460793),
(16,'fake','[]',1798903460793),
(17,'fake','[]',1798903460793);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_company_name` (
  `name_digest` varchar(32) NOT NULL,
  `name` text NOT NULL,
  `company_id` bigint(20) NOT NULL,
  `decided_by` varchar(10) NOT NULL,
  PRIMARY KEY (`name_digest`),
  KEY `winnow_company_name_company` (`company_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_company_name` VALUES
('154281c48bd60b5757f9548d69763e25','广东榕川食品集团股份有限公司',4,'model'),
('19f62b4e0533d77a99253fd9ca7f84f8','Larkfield Analytics',15,'rules'),
('3925891e3b09becd7b69223d8fe2ff56','巷口小满火锅',3,'rules'),
('4123aaf3d041310d4134c65a37921cef','巷口小满火锅（玉林店）',3,'model'),
('453f05bedd1f849b28987675e9813780','榕川食品',4,'rules'),
('5014da3a5063cc2891ecc5949ef307d8','北京拾光叠翠网络技术有限公司',16,'model'),
('546dfed21a8786abb0b9944196d01dc0','深圳市知微灵犀智能科技有限公司',17,'model'),
('973008e4a159e838007e661a64a13229','杭州青禾云图信息科技有限公司上海分公司（急招）',1,'model'),
('9be93aa449589e13efb356eaa9c50295','昆山锐岭精密电子有限公司',2,'model'),
('9d7af75e6378a5258ab260608c147ae4','株洲市澄江康复医院',14,'rules'),
('b9670da0daf4f09de9a9b53d73011b6b','锐岭精密电子',2,'rules'),
('bcc5a1f37ea9b39fcc2154412229d124','拾光叠翠',16,'rules'),
('c13b060a495d66732c4ea0eedd012c63','株洲市澄江康复医院',14,'model'),
('d9f757837348dacdd0e6e0e34e24922b','青禾云图',1,'rules'),
('e09649b159299632decfd78a54cd3d73','Larkfield Analytics (Shanghai) Co., Ltd.',15,'model'),
('f3c607f9a20ef628dbbb07abb9ce6f05','知微灵犀',17,'rules');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_counter` (
  `name` varchar(40) NOT NULL,
  `next_value` bigint(20) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_counter` VALUES
('alerts_checked_ms',1798903464218),
('business_id',105),
('digest_hour',499681),
('people',2),
('rule_base',2);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_credential` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `digest` varchar(32) NOT NULL,
  `name` varchar(100) DEFAULT NULL,
  `role` varchar(10) NOT NULL,
  `person` varchar(100) DEFAULT NULL,
  `source` varchar(100) DEFAULT NULL,
  `created_ms` bigint(20) NOT NULL,
  `expires_ms` bigint(20) DEFAULT NULL,
  `used_ms` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `winnow_credential_digest` (`digest`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_credential` VALUES
(1,'a58659814fc11a8b6ad7d6402f9e266f','spider-1','crawler',NULL,'daily',1798903460490,NULL,NULL),
(2,'4c0e01d6c2438737b1152c3240b95f9e','frozen','admin',NULL,NULL,1798903460523,NULL,1798903460643);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_deduplication` (
  `digest` varchar(32) NOT NULL,
  `subject_id` bigint(20) NOT NULL,
  `expires_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_deduplication` VALUES
('88224eed60bcae20d91f0195efffde63',3,1801495460774),
('99c0ee87bf4ac89b503d2f40739849f2',6,1801495460774),
('9ece4651c0106e47c9cbfe84052fc766',1,1801495460774);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_dictionary` (
  `name` varchar(40) NOT NULL,
  `origin` varchar(10) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_dictionary` VALUES
('categories','starter'),
('industries','starter'),
('regions','starter'),
('skills','starter');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_held_push` (
  `destination` varchar(64) NOT NULL,
  `record_id` bigint(20) NOT NULL,
  PRIMARY KEY (`destination`,`record_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_held_push` VALUES
('search',1),
('search',3);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_node` (
  `id` bigint(20) NOT NULL,
  `host` varchar(255) NOT NULL,
  `process_space` varchar(32) NOT NULL,
  `pid` bigint(20) NOT NULL,
  `heartbeat_ms` bigint(20) NOT NULL,
  `pause` text DEFAULT NULL,
  `name` varchar(255) DEFAULT NULL,
  `address` varchar(300) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_node` VALUES
(939236743294997312,'frozen','1eb5ae740164b9a917a79b42f77afc80',31797,1798903463612,'pushes to search wait: HTTP 404: {\"error\":{\"code\":\"not_found\",\"message\":\"There is no such route.\"}}','frozen',NULL);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_notice` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `route` varchar(110) NOT NULL,
  `alert_id` bigint(20) NOT NULL,
  `event` varchar(10) NOT NULL,
  `title` text NOT NULL,
  `body` text NOT NULL,
  `link` text NOT NULL,
  `created_ms` bigint(20) NOT NULL,
  `state` varchar(10) NOT NULL,
  `error` text DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `winnow_notice_state` (`state`,`route`,`id`),
  KEY `winnow_notice_alert` (`alert_id`,`created_ms`)
) ENGINE=InnoDB AUTO_INCREMENT=2 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_notice` VALUES
(1,'channel:ops',1,'open','Paused: pushes to search wait','Since 2027-01-02 23:24: pushes to search wait: HTTP 404: {\"error\"：{\"code\"：\"not_found\",\"message\"：\"There is no such route.\"}}','http://127.0.0.1:0/#/',1798903463679,'failed','HTTP 404');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_origin` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `digest` varchar(32) NOT NULL,
  `name` text NOT NULL,
  `source` varchar(100) DEFAULT NULL,
  `created_ms` bigint(20) NOT NULL,
  `type` varchar(64) DEFAULT NULL,
  `defaults` text DEFAULT NULL,
  `fingerprint` varchar(32) DEFAULT NULL,
  `touched_ms` bigint(20) NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`),
  UNIQUE KEY `winnow_origin_digest` (`digest`)
) ENGINE=InnoDB AUTO_INCREMENT=7 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_origin` VALUES
(1,'9d6b7238df525e1e24c69fe9caf8494e','first.jsonl',NULL,1798903460558,'job',NULL,NULL,1798903460558),
(2,'6361e3ef4ce1a02b0ef1ec6c5c2fe1d0','a request from token:frozen',NULL,1798903460641,'news',NULL,'9cc42c18bdc193964c85b37e0dcbdba8',1798903460641),
(3,'a8e1cad608dec4896a4b8711639f1df5','a request from token:frozen',NULL,1798903460646,'wechat',NULL,'6044873952506b700f963ad59a8c5904',1798903460646),
(4,'67916b4032bb2c5e62566cdd3f665b1a','second.jsonl',NULL,1798903463931,'job',NULL,NULL,1798903463931),
(5,'d695ede9120149ca0091c5e6b95e2c6d','third.jsonl',NULL,1798903464355,'job',NULL,NULL,1798903464355),
(6,'1646534bb2e119be1470a67d5afe1dc8','news.jsonl',NULL,1798903464386,'news',NULL,NULL,1798903464386);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_person` (
  `name` varchar(100) NOT NULL,
  `display_name` varchar(100) DEFAULT NULL,
  `role` varchar(10) NOT NULL,
  `password_hash` varchar(128) DEFAULT NULL,
  `email` varchar(254) DEFAULT NULL,
  `chat_kind` varchar(10) DEFAULT NULL,
  `chat_url` text DEFAULT NULL,
  `chat_secret` text DEFAULT NULL,
  `disabled` smallint(6) NOT NULL,
  `version` bigint(20) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_person` VALUES
('admin',NULL,'admin','$argon2id$v=19$m=65536,t=2,p=1$+xEngzBz4oVUw1opMxiMxA$glyAGdIi7DtBGO2Xu/1IdzR/Gar6j8/OkGOv3V4ZRLs',NULL,NULL,NULL,NULL,0,2);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_posting` (
  `source_id` bigint(20) NOT NULL,
  `job_id` bigint(20) DEFAULT NULL,
  `engine` varchar(10) NOT NULL,
  `model` varchar(200) DEFAULT NULL,
  `discard_reason` text DEFAULT NULL,
  `salary_min` double DEFAULT NULL,
  `salary_max` double DEFAULT NULL,
  `salary_period` varchar(5) DEFAULT NULL,
  `salary_months` int(11) DEFAULT NULL,
  `category_is_fallback` smallint(6) NOT NULL DEFAULT 0,
  `flags` text DEFAULT NULL,
  `field_digests` varchar(200) DEFAULT NULL,
  `skill_digest` varchar(8) DEFAULT NULL,
  `raw_digest` varchar(32) DEFAULT NULL,
  `url_digest` varchar(32) DEFAULT NULL,
  `redo` smallint(6) NOT NULL DEFAULT 0,
  `unlisted` smallint(6) NOT NULL DEFAULT 0,
  `finished_at` datetime DEFAULT NULL,
  `checked_at` datetime DEFAULT NULL,
  `finished_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`source_id`),
  KEY `winnow_posting_url` (`url_digest`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_posting` VALUES
(1,5,'model','fake',NULL,25000,40000,'month',14,0,NULL,'6d1778fed2638dbba3b63be43a0281264a5ea0346728dcf258fc9b067f7ef12b6abaeaec379066bacd88423e876ba0aca566678f710ef55512e8ac20','daa02c7e','90db4f03a58681c44a0e6cd110817bfb','a341c77f8f26294753c5c659228ed0ea',0,0,'2027-01-02 15:24:20',NULL,1798903460755),
(2,8,'model','fake',NULL,5500,7000,'month',NULL,0,NULL,'a67e066a876ba0ac8a351fe7d70077734a5ea03479e63533e9d1762bd7007773b12925177c60ba56013438f74a5ea0344a5ea034dd217a212fedd2d0','d7007773','d1f780a0413a82b609d1c8aed6c0f025','06bf2e82bc340a51d166ecdd4b400a04',0,0,'2027-01-02 15:24:20',NULL,1798903460755),
(3,10,'model','fake',NULL,3500,4500,'month',NULL,0,NULL,'db731cbba566678f76bfae1e65f620ed4a5ea034e15ea1a4ac8294bfd7007773c885a74498c978c17cfb22b64a5ea0344a5ea034f60671ad029fd83f','df31ce18','ec2194ea5ec841589d6bd830e67e2097','8ba5bc396f561883dcaa6f84571f4c88',0,0,'2027-01-02 15:24:20',NULL,1798903460755),
(4,12,'model','fake',NULL,150000,200000,'year',NULL,0,NULL,'737272a870fb1b4fbce3d23f426fd2e84a5ea034e6a5144107dc80c9d70077731d91f7a5e2c9adb22c6ad29c876ba0ac438154ad507f70da9f50f11a','d7395784','8a6bb7085aaf9df90b163c31b62fce76','da7307800b0039b51482e210ada9fbe1',0,0,'2027-01-02 15:24:20',NULL,1798903460755),
(5,18,'model','fake',NULL,NULL,NULL,NULL,NULL,0,NULL,'aab4b67b0266681081a0ea9ad70077734a5ea034ec299696dc29c4cbd7007773fb80518803338ce12ebca9edd2638dbb876ba0aca1620d8ac087dbd1','bb127916','1975af6661fa8a2dcddb695f553b0b7a','89a6c465f822fb2aebbab736eef5e78a',0,0,'2027-01-02 15:24:20',NULL,1798903460765),
(6,20,'model','fake',NULL,35000,50000,'month',NULL,0,NULL,'119e480c7d10371ccba0017cd70077734a5ea03464115a8b551efd1aab02e69f6abaeaec2feb95625410179a876ba0ac438154ad4ccc427b4d11928d','d8d8e171','44e7ee8aa428d24ebc7f00d2d5f68598','44d77871dce15fbba5ef3fe6b0a52759',0,0,'2027-01-02 15:24:20',NULL,1798903460765),
(7,22,'model','fake',NULL,20000,35000,'month',15,0,NULL,'01def8f9980c0ef93c54c8909df4fa874a5ea034bd06f1f8d46202e5bc5bb5edb1bd69bb4c141bf7228fcf36876ba0aca566678fe54f94731193d8bf','8593b600','be9db80c3d52d4afd7d0ea51859fbabd','53b9ab9e076c3a96a3a99e1ee4f0cd14',0,0,'2027-01-02 15:24:20',NULL,1798903460765),
(8,24,'model','fake',NULL,300,400,'day',NULL,0,NULL,'57f6b04802645cc57c87f628d70077734a5ea034006cc1a3eb0e7137d70077731c226baa232cdf2ffbb07ad6a566678f4a5ea03490c5bf8c044e9bab','56ef7650','c36758d6ca48bc68015a52124db1d1bc','c89126f98ca897540e045bacd53e6c02',0,0,'2027-01-02 15:24:20',NULL,1798903460765),
(10,NULL,'rules',NULL,'the description is under 20 characters',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,'7976a1d43cea338f537ccd33897df42a',NULL,0,0,'2027-01-02 15:24:20',NULL,1798903460633);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_posting_fix` (
  `source_id` bigint(20) NOT NULL,
  `findings` mediumtext DEFAULT NULL,
  `changes` mediumtext NOT NULL,
  PRIMARY KEY (`source_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_quota_share` (
  `node_id` bigint(20) NOT NULL,
  `endpoint` varchar(60) NOT NULL,
  `want` double NOT NULL,
  `held` double NOT NULL,
  `renewed_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`node_id`,`endpoint`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_quota_share` VALUES
(939236743294997312,'main',1,1,1798903464157);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_record` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `origin_id` bigint(20) NOT NULL,
  `place` bigint(20) NOT NULL,
  `line` bigint(20) NOT NULL,
  `arrived_ms` bigint(20) NOT NULL,
  `problem` text DEFAULT NULL,
  `body` mediumtext NOT NULL,
  PRIMARY KEY (`id`),
  KEY `winnow_record_origin` (`origin_id`,`place`)
) ENGINE=InnoDB AUTO_INCREMENT=8 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_record` VALUES
(1,2,1,1,1798903460642,NULL,'{\"title\":\"滨江公园第1段步道开放\",\"content\":\"滨江公园第1段步道今天开放，全长三公里，沿途设有休息亭和饮水点。\",\"url\":\"https://daily.example.com/1.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(2,2,2,2,1798903460642,NULL,'{\"title\":\"滨江公园第1段步道开放\",\"content\":\"滨江公园第1段步道今天开放，全长三公里，沿途设有休息亭和饮水点。\",\"url\":\"https://daily.example.com/1.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(3,2,3,3,1798903460642,NULL,'{\"title\":\"<b>步道开放</b>\",\"content\":\"滨江公园第2段步道今天开放，全长三公里，沿途设有休息亭和饮水点。\",\"url\":\"https://daily.example.com/2.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(4,2,4,4,1798903460642,NULL,'{\"title\":\"滨江公园第3段步道开放\",\"content\":\"\",\"url\":\"https://daily.example.com/3.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(5,2,5,5,1798903460642,NULL,'{\"title\":\"滨江公园第4段步道开放\",\"content\":\"博彩网站今天开放，注册即可领取礼金。\",\"url\":\"https://daily.example.com/4.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(6,3,1,1,1798903460647,NULL,'{\"title\":\"滨江公园第5段步道开放\",\"content\":\"滨江公园第5段步道今天开放，全长三公里，沿途设有休息亭和饮水点。\",\"url\":\"https://daily.example.com/5.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}'),
(7,6,1,1,1798903464387,NULL,'{\"title\":\"滨江公园第6段步道开放\",\"content\":\"滨江公园第6段步道今天开放，全长三公里，沿途设有休息亭和饮水点。\",\"url\":\"https://daily.example.com/6.html\",\"publish_time\":\"2024-05-02 08:00:00\",\"gather_time\":\"2024-05-02 09:00:00\",\"account\":\"滨江发布\"}');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_rule_base` (
  `id` int(11) NOT NULL,
  `body` mediumtext NOT NULL,
  `versions` mediumtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_rule_base` VALUES
(1,'{\"time_zone\":\"Asia/Shanghai\",\"types\":[{\"name\":\"news\",\"label\":\"新闻\",\"group_id\":1,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":false,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"news\",\"push_interface\":\"search\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"forum\",\"label\":\"论坛\",\"group_id\":2,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"forum\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"blog\",\"label\":\"博客\",\"group_id\":3,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"blog\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"microblog\",\"label\":\"微博\",\"group_id\":4,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":true,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"microblog\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"newspaper\",\"label\":\"纸媒\",\"group_id\":5,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"newspaper\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"foreign\",\"label\":\"外媒\",\"group_id\":6,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"foreign\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"app\",\"label\":\"客户端\",\"group_id\":7,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"app\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"wechat\",\"label\":\"微信\",\"group_id\":8,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"wechat\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"account\",\"title\"],\"window_days\":30}},{\"name\":\"video\",\"label\":\"视频\",\"group_id\":9,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"video\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"radio\",\"label\":\"广播\",\"group_id\":10,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"radio\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"tv\",\"label\":\"电视\",\"group_id\":11,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":false,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"tv\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\"],\"window_days\":30}},{\"name\":\"comment\",\"label\":\"评论\",\"group_id\":12,\"fields\":[{\"name\":\"title\",\"type\":\"text\",\"length\":500,\"nullable\":true,\"key\":false},{\"name\":\"content\",\"type\":\"text\",\"length\":0,\"nullable\":false,\"key\":true},{\"name\":\"url\",\"type\":\"url\",\"length\":2048,\"nullable\":true,\"key\":true},{\"name\":\"site_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false},{\"name\":\"site_name\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":false},{\"name\":\"account\",\"type\":\"text\",\"length\":200,\"nullable\":true,\"key\":true},{\"name\":\"publish_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"gather_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"insert_time\",\"type\":\"time\",\"length\":0,\"nullable\":false,\"key\":false},{\"name\":\"data_type\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"collector_id\",\"type\":\"text\",\"length\":64,\"nullable\":false,\"key\":false},{\"name\":\"owner_id\",\"type\":\"text\",\"length\":64,\"nullable\":true,\"key\":false}],\"index\":\"comment\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":{\"fields\":[\"url\",\"account\",\"content\"],\"window_days\":30}},{\"name\":\"job\",\"label\":\"岗位\",\"group_id\":13,\"fields\":[{\"name\":\"id\",\"type\":\"integer\",\"length\":0,\"nullable\":true,\"key\":true},{\"name\":\"job_title\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"salary\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"location\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"company\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"experience\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"education\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"description\",\"type\":\"text\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"detail_url\",\"type\":\"url\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"is_valid\",\"type\":\"boolean\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"clean_status\",\"type\":\"integer\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"created_at\",\"type\":\"time\",\"length\":0,\"nullable\":true,\"key\":false},{\"name\":\"updated_at\",\"type\":\"time\",\"length\":0,\"nullable\":true,\"key\":false}],\"index\":\"job\",\"push_interface\":\"\",\"owners\":[],\"deduplication\":null}],\"rules\":[{\"id\":\"required\",\"kind\":1,\"check\":\"not_empty\",\"description\":\"A field that may not be empty\",\"types\":[],\"fields\":[],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"field-type\",\"kind\":2,\"check\":\"field_type\",\"description\":\"A value of the wrong type\",\"types\":[],\"fields\":[],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"field-length\",\"kind\":2,\"check\":\"max_length\",\"description\":\"A value longer than its field\",\"types\":[],\"fields\":[],\"action\":\"flag\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-garbled\",\"kind\":2,\"check\":\"garbled\",\"description\":\"Garbled title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-markup\",\"kind\":2,\"check\":\"markup\",\"description\":\"HTML, scripts or styles in the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-entities\",\"kind\":2,\"check\":\"entities\",\"description\":\"HTML character references in the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-escapes\",\"kind\":2,\"check\":\"escapes\",\"description\":\"Backslash escapes in the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-spacing\",\"kind\":2,\"check\":\"single_line\",\"description\":\"Line breaks, invisible characters or stray spaces in the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-site-suffix\",\"kind\":2,\"check\":\"site_suffix\",\"description\":\"A site name, channel or tags after the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[\"*网\",\"*網\",\"*网站\",\"*门户\",\"*之家\",\"*日报\",\"*晚报\",\"*晨报\",\"*早报\",\"*时报\",\"*商报\",\"*都市报\",\"*电子报\",\"*青年报\",\"*证券报\",\"*新闻网\",\"*网新闻\",\"*新闻中心\",\"*频道\",\"*客户端\",\"*政府网\",\"*人民政府\",\"*电视台\",\"*.com\",\"*.cn\",\"*.net\",\"*.org\",\"!落网\",\"!联网\",\"!电网\",\"!上网\",\"!入网\",\"!并网\",\"!法网\",\"!路网\",\"!线网\",\"!管网\",\"!组网\",\"!断网\",\"!全网\",\"!撒网\",\"!收网\",\"!破网\",\"!触网\",\"!漏网\",\"!建网\",\"!退网\",\"!转网\",\"!渔网\",\"!情网\",\"!罗网\",\"!水网\",\"!暗网\",\"!内网\",\"!外网\",\"!专网\",\"!天网\",\"!拦网\",\"!法網\",\"!落網\",\"!聯網\",\"!g网\",\"!张网\",\"!关系网\",\"!安全网\",\"!防护网\",\"!交通网\",\"!高铁网\",\"!铁路网\",\"!局域网\",\"!以太网\",\"!核心网\",\"!保障网\",\"!温暖之家\",\"!职工之家\",\"新浪\",\"新浪新闻\",\"新浪财经\",\"新浪科技\",\"新浪博客\",\"搜狐\",\"搜狐新闻\",\"搜狐财经\",\"搜狐科技\",\"网易\",\"网易新闻\",\"网易财经\",\"网易科技\",\"网易订阅\",\"腾讯新闻\",\"腾讯视频\",\"凤凰资讯\",\"澎湃新闻\",\"界面新闻\",\"央视新闻\",\"今日头条\",\"百度百科\",\"百度贴吧\",\"知乎\",\"简书\",\"博客园\",\"CSDN博客\",\"哔哩哔哩\",\"bilibili\",\"36氪\",\"虎嗅\",\"钛媒体\",\"极客公园\",\"华尔街见闻\",\"第一财经\",\"财联社\",\"每经App\",\"中关村在线\",\"手机中国\",\"中青在线\",\"浙江在线\",\"国际在线\",\"Reuters\",\"BBC News\",\"CNN\",\"The New York Times\",\"The Guardian\",\"YouTube\",\"新闻\",\"资讯\",\"要闻\",\"国内\",\"国际\",\"社会\",\"财经\",\"科技\",\"体育\",\"娱乐\",\"军事\",\"时政\",\"滚动\",\"首页\",\"正文\",\"国内新闻\",\"国际新闻\",\"社会新闻\",\"本地新闻\",\"滚动新闻\",\"新闻资讯\"],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-date\",\"kind\":2,\"check\":\"stray_date\",\"description\":\"A time stamp stuck to the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"title-code\",\"kind\":2,\"check\":\"contains\",\"description\":\"Script or style text in the title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"flag\",\"keywords\":[\"function(\",\"function (\",\"document.write\",\"document.getElement\",\"document.createElement\",\"window.location\",\"window.onload\",\"$(document)\",\"$(function\",\"javascript:void\",\".push({\",\"var _hmt\",\"{color:\",\"{ color:\",\"{display:\",\"{ display:\",\"{margin:\",\"{ margin:\",\"{padding:\",\"{ padding:\",\"{width:\",\"{ width:\",\"{height:\",\"{position:\",\"{background\",\"font-size:\",\"font-family:\",\"text-align:\",\"line-height:\",\"!important\",\"@media screen\"],\"patterns\":[\"\\\\b(?:var|let|const) \\\\w+ ?=\",\"\\\\{ ?[a-z-]+ ?:[^{}]+\\\\}\"],\"limit\":null,\"enabled\":true},{\"id\":\"title-format\",\"kind\":2,\"check\":\"contains\",\"description\":\"A placeholder, an error page or a run of symbols for a title\",\"types\":[],\"fields\":[\"title\"],\"action\":\"flag\",\"keywords\":[],\"patterns\":[\"(?i)^(?:null|none|nan|undefined|untitled.*|无标题.*|\\\\[object Object\\\\]|[45]0\\\\d(?: [a-z ]+)?|页面不存在|页面未找到)$\",\"\\\\{\\\\{.*\\\\}\\\\}|\\\\$\\\\{.*\\\\}|<%.*%>\",\"^\\\\[[\'\\\"].*[\'\\\"]\\\\]$|^https?://\\\\S+$\",\"[*#=_~|]{4,}|(?:%[0-9A-F]{2}){3,}\"],\"limit\":null,\"enabled\":true},{\"id\":\"body-garbled\",\"kind\":2,\"check\":\"garbled\",\"description\":\"Garbled body\",\"types\":[],\"fields\":[\"content\"],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-markup\",\"kind\":2,\"check\":\"markup\",\"description\":\"HTML, scripts or styles in the body\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-entities\",\"kind\":2,\"check\":\"entities\",\"description\":\"HTML character references in the body\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-escapes\",\"kind\":2,\"check\":\"escapes\",\"description\":\"Backslash escapes in the body\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-boilerplate\",\"kind\":2,\"check\":\"boilerplate\",\"description\":\"Buttons and prompts of the page, on their own line or after the last sentence\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[\"打开APP\",\"打开客户端\",\"下载APP\",\"下载客户端\",\"APP内打开\",\"下载网易新闻客户端\",\"查看更多\",\"查看更多精彩内容\",\"点击查看更多\",\"加载更多\",\"更多精彩内容\",\"精彩图片\",\"高清图片\",\"展开全文\",\"收起全文\",\"阅读全文\",\"查看全文\",\"点击展开全文\",\"展开剩余内容\",\"阅读原文\",\"点击阅读原文\",\"点击查看大图\",\"点击图片查看大图\",\"点击进入专题\",\"扫一扫\",\"扫码\",\"扫码关注\",\"扫码下载\",\"扫描二维码\",\"扫一扫在手机打开当前页\",\"微信扫一扫\",\"用微信扫码二维码\",\"长按二维码\",\"长按识别二维码\",\"识别二维码\",\"关注我们\",\"点击关注\",\"关注公众号\",\"关注该公众号\",\"点击蓝字\",\"点击上方蓝字\",\"分享至\",\"分享到\",\"分享到微信\",\"分享到微博\",\"分享到朋友圈\",\"分享至好友和朋友圈\",\"返回首页\",\"返回顶部\",\"返回列表\",\"返回搜狐\",\"返回网易首页\",\"返回腾讯网首页\",\"阅读下一篇\",\"上一页\",\"下一页\",\"打印本页\",\"关闭窗口\",\"关闭本页\",\"文章纠错\",\"我要纠错\",\"进入讨论\",\"THE_END\",\"Read more\",\"Continue reading\",\"Open in app\",\"Share this article\",\"Back to top\"],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-repeated-breaks\",\"kind\":2,\"check\":\"repeated_breaks\",\"description\":\"More than one blank line in a row\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-code\",\"kind\":2,\"check\":\"contains\",\"description\":\"Script or style text without its tags, which may also be an article about code\",\"types\":[],\"fields\":[\"content\"],\"action\":\"flag\",\"keywords\":[\"function(\",\"function (\",\"document.write\",\"document.getElement\",\"document.createElement\",\"window.location\",\"window.onload\",\"$(document)\",\"$(function\",\"javascript:void\",\".push({\",\"var _hmt\",\"{color:\",\"{ color:\",\"{display:\",\"{ display:\",\"{margin:\",\"{ margin:\",\"{padding:\",\"{ padding:\",\"{width:\",\"{ width:\",\"{height:\",\"{position:\",\"{background\",\"font-size:\",\"font-family:\",\"text-align:\",\"line-height:\",\"!important\",\"@media screen\"],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-cut-short\",\"kind\":2,\"check\":\"contains\",\"description\":\"The crawler took the preview, not the whole text\",\"types\":[],\"fields\":[\"content\"],\"action\":\"flag\",\"keywords\":[\"...展开全文\",\"…展开全文\",\"... 展开全文\",\"展开全文c\",\"...全文\",\"登录后查看全文\"],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-mismatch\",\"kind\":2,\"check\":\"title_mismatch\",\"description\":\"A body that does not match its title\",\"types\":[],\"fields\":[\"content\"],\"action\":\"flag\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"body-copyright\",\"kind\":2,\"check\":\"contains\",\"description\":\"A copyright notice. It stays, since removing it is a legal choice\",\"types\":[],\"fields\":[\"content\"],\"action\":\"flag\",\"keywords\":[\"独家稿件\",\"禁止转载\",\"不得转载\",\"严禁转载\",\"谢绝转载\",\"请勿转载\",\"转载请注明\",\"转载请联系\",\"转载须注明\",\"如需转载\",\"版权声明\",\"本文版权\",\"版权所有©\",\"版权所有，\",\"版权归原作者\",\"版权归作者\",\"All rights reserved\",\"Copyright ©\"],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"time-format\",\"kind\":2,\"check\":\"time_format\",\"description\":\"A time that is not written yyyy-MM-dd HH:mm:ss\",\"types\":[],\"fields\":[],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"published-after-gathered\",\"kind\":2,\"check\":\"not_after_gather\",\"description\":\"Published after it was gathered\",\"types\":[],\"fields\":[\"publish_time\"],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"blocked-domains\",\"kind\":3,\"check\":\"block_domain\",\"description\":\"Sites whose records are all refused\",\"types\":[],\"fields\":[],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"delete-lines\",\"kind\":3,\"check\":\"delete_line\",\"description\":\"Lines to delete, by a keyword in them\",\"types\":[],\"fields\":[\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"delete-keywords\",\"kind\":3,\"check\":\"delete_keyword\",\"description\":\"Keywords to delete\",\"types\":[],\"fields\":[\"title\",\"content\"],\"action\":\"fix\",\"keywords\":[],\"patterns\":[],\"limit\":null,\"enabled\":true},{\"id\":\"job-description-short\",\"kind\":2,\"check\":\"min_length\",\"description\":\"A description under 20 characters\",\"types\":[\"job\"],\"fields\":[\"description\"],\"action\":\"quarantine\",\"keywords\":[],\"patterns\":[],\"limit\":20,\"enabled\":true},{\"id\":\"no-bets\",\"kind\":2,\"check\":\"contains\",\"description\":\"\",\"types\":[],\"fields\":[\"content\"],\"action\":\"quarantine\",\"keywords\":[\"博彩\"],\"patterns\":[],\"limit\":null,\"enabled\":true}],\"sources\":[{\"name\":\"daily\",\"domains\":[\"daily.example.com\"],\"defaults\":{\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\"},\"time_zone\":\"\",\"date_order\":\"unknown\",\"salary_period\":\"\"}],\"push_interfaces\":[{\"name\":\"search\",\"urls\":[\"http://127.0.0.1:35849/v1/nowhere\"],\"topic\":\"\"}]}','{\"rule_base\":2,\"type/news\":2,\"rule/no-bets\":2,\"source/daily\":2,\"push_interface/search\":2}');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_schema` (
  `version` int(11) NOT NULL,
  `applied_at` datetime NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_schema` VALUES
(7,'2027-01-02 15:24:20');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_spending` (
  `day` varchar(10) NOT NULL,
  `endpoint` varchar(60) NOT NULL,
  `calls` bigint(20) NOT NULL,
  `failed_calls` bigint(20) NOT NULL,
  `input_tokens` bigint(20) NOT NULL,
  `cached_tokens` bigint(20) NOT NULL,
  `output_tokens` bigint(20) NOT NULL,
  `money` double NOT NULL,
  PRIMARY KEY (`day`,`endpoint`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_spending` VALUES
('2027-01-02','main',12,5,18470,12900,1522,0.049116);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_stretch` (
  `after_id` bigint(20) NOT NULL,
  `last_id` bigint(20) NOT NULL,
  `changes` bigint(20) NOT NULL,
  `counted_changes` bigint(20) NOT NULL,
  `counted_ms` bigint(20) NOT NULL,
  `counts` text DEFAULT NULL,
  PRIMARY KEY (`after_id`),
  KEY `winnow_stretch_last` (`last_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_tally` (
  `dimension` varchar(10) NOT NULL,
  `hours` int(11) NOT NULL,
  `first_hour` bigint(20) NOT NULL,
  `name` varchar(255) NOT NULL,
  `owner` varchar(64) NOT NULL,
  `seen` bigint(20) NOT NULL,
  `fixed_count` bigint(20) NOT NULL,
  `flagged` bigint(20) NOT NULL,
  `quarantined` bigint(20) NOT NULL,
  `parked` bigint(20) NOT NULL,
  `duplicates` bigint(20) NOT NULL,
  `last_seen_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`dimension`,`hours`,`first_hour`,`name`,`owner`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_tally` VALUES
('collector',1,499695,'','',10,0,0,1,1,0,1798903460759),
('collector',1,499695,'spider-1','admin',6,1,0,2,0,1,1798903460772),
('collector',24,499680,'','',10,0,0,1,1,0,1798903460759),
('collector',24,499680,'spider-1','admin',6,1,0,2,0,1,1798903460772),
('collector',96,499680,'','',10,0,0,1,1,0,1798903460759),
('collector',96,499680,'spider-1','admin',6,1,0,2,0,1,1798903460772),
('collector',384,499584,'','',10,0,0,1,1,0,1798903460759),
('collector',384,499584,'spider-1','admin',6,1,0,2,0,1,1798903460772),
('person',1,499695,'','',10,0,0,1,1,0,1798903460759),
('person',1,499695,'admin','admin',6,1,0,2,0,1,1798903460772),
('person',24,499680,'','',10,0,0,1,1,0,1798903460759),
('person',24,499680,'admin','admin',6,1,0,2,0,1,1798903460772),
('person',96,499680,'','',10,0,0,1,1,0,1798903460759),
('person',96,499680,'admin','admin',6,1,0,2,0,1,1798903460772),
('person',384,499584,'','',10,0,0,1,1,0,1798903460759),
('person',384,499584,'admin','admin',6,1,0,2,0,1,1798903460772),
('rule',1,499695,'duplicate','admin',1,0,0,0,0,1,1798903460772),
('rule',1,499695,'job-description-short','',1,0,0,1,0,0,1798903460630),
('rule',1,499695,'no-bets','admin',1,0,0,1,0,0,1798903460772),
('rule',1,499695,'parked','',1,0,0,0,1,0,1798903460759),
('rule',1,499695,'required','admin',1,0,0,1,0,0,1798903460772),
('rule',1,499695,'title-markup','admin',1,1,0,0,0,0,1798903460772),
('rule',24,499680,'duplicate','admin',1,0,0,0,0,1,1798903460772),
('rule',24,499680,'job-description-short','',1,0,0,1,0,0,1798903460630),
('rule',24,499680,'no-bets','admin',1,0,0,1,0,0,1798903460772),
('rule',24,499680,'parked','',1,0,0,0,1,0,1798903460759),
('rule',24,499680,'required','admin',1,0,0,1,0,0,1798903460772),
('rule',24,499680,'title-markup','admin',1,1,0,0,0,0,1798903460772),
('rule',96,499680,'duplicate','admin',1,0,0,0,0,1,1798903460772),
('rule',96,499680,'job-description-short','',1,0,0,1,0,0,1798903460630),
('rule',96,499680,'no-bets','admin',1,0,0,1,0,0,1798903460772),
('rule',96,499680,'parked','',1,0,0,0,1,0,1798903460759),
('rule',96,499680,'required','admin',1,0,0,1,0,0,1798903460772),
('rule',96,499680,'title-markup','admin',1,1,0,0,0,0,1798903460772),
('rule',384,499584,'duplicate','admin',1,0,0,0,0,1,1798903460772),
('rule',384,499584,'job-description-short','',1,0,0,1,0,0,1798903460630),
('rule',384,499584,'no-bets','admin',1,0,0,1,0,0,1798903460772),
('rule',384,499584,'parked','',1,0,0,0,1,0,1798903460759),
('rule',384,499584,'required','admin',1,0,0,1,0,0,1798903460772),
('rule',384,499584,'title-markup','admin',1,1,0,0,0,0,1798903460772),
('site',1,499695,'daily.example.com','admin',6,1,0,2,0,1,1798903460772),
('site',1,499695,'jobs.example.com','',10,0,0,1,1,0,1798903460759),
('site',24,499680,'daily.example.com','admin',6,1,0,2,0,1,1798903460772),
('site',24,499680,'jobs.example.com','',10,0,0,1,1,0,1798903460759),
('site',96,499680,'daily.example.com','admin',6,1,0,2,0,1,1798903460772),
('site',96,499680,'jobs.example.com','',10,0,0,1,1,0,1798903460759),
('site',384,499584,'daily.example.com','admin',6,1,0,2,0,1,1798903460772),
('site',384,499584,'jobs.example.com','',10,0,0,1,1,0,1798903460759),
('type',1,499695,'job','',10,0,0,1,1,0,1798903460759),
('type',1,499695,'news','admin',5,1,0,2,0,1,1798903460772),
('type',1,499695,'wechat','admin',1,0,0,0,0,0,1798903460772),
('type',24,499680,'job','',10,0,0,1,1,0,1798903460759),
('type',24,499680,'news','admin',5,1,0,2,0,1,1798903460772),
('type',24,499680,'wechat','admin',1,0,0,0,0,0,1798903460772),
('type',96,499680,'job','',10,0,0,1,1,0,1798903460759),
('type',96,499680,'news','admin',5,1,0,2,0,1,1798903460772),
('type',96,499680,'wechat','admin',1,0,0,0,0,0,1798903460772),
('type',384,499584,'job','',10,0,0,1,1,0,1798903460759),
('type',384,499584,'news','admin',5,1,0,2,0,1,1798903460772),
('type',384,499584,'wechat','admin',1,0,0,0,0,0,1798903460772);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_task` (
  `kind` varchar(10) NOT NULL,
  `subject_id` bigint(20) NOT NULL,
  `owner` bigint(20) DEFAULT NULL,
  `token` bigint(20) DEFAULT NULL,
  `attempts` int(11) NOT NULL DEFAULT 0,
  `crashes` int(11) NOT NULL DEFAULT 0,
  `not_before_ms` bigint(20) DEFAULT NULL,
  `waits_on` varchar(100) DEFAULT NULL,
  `last_error` text DEFAULT NULL,
  PRIMARY KEY (`kind`,`subject_id`),
  KEY `winnow_task_due` (`kind`,`not_before_ms`,`subject_id`),
  KEY `winnow_task_owner` (`owner`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_task` VALUES
('posting',9,NULL,NULL,1,0,NULL,'retry','the provider\'s moderation refused the text (HTTP 400 invalid_request_error: Content Exists Risk)'),
('posting',11,939236743294997312,4355011537533593945,0,0,NULL,NULL,NULL),
('push',1,NULL,NULL,0,0,NULL,'push:search',NULL),
('push',3,NULL,NULL,0,0,NULL,'push:search',NULL),
('record',7,NULL,NULL,0,0,0,NULL,NULL);
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_verdict` (
  `record_id` bigint(20) NOT NULL,
  `type` varchar(64) NOT NULL,
  `verdict` varchar(12) NOT NULL,
  `delivery` varchar(8) DEFAULT NULL,
  `stable_id` varchar(32) NOT NULL,
  `judged_ms` bigint(20) NOT NULL,
  `findings` mediumtext DEFAULT NULL,
  `changes` mediumtext DEFAULT NULL,
  PRIMARY KEY (`record_id`),
  KEY `winnow_verdict_type` (`type`,`record_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_verdict` VALUES
(1,'news','pass','push','9ece4651c0106e47c9cbfe84052fc766',1798903460774,NULL,'{\"data_type\":\"news\",\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\",\"insert_time\":\"2027-01-02 23:24:20\"}'),
(2,'news','duplicate',NULL,'9ece4651c0106e47c9cbfe84052fc766',1798903460774,'[{\"rule\":\"duplicate\",\"field\":\"url\",\"action\":\"quarantine\",\"message\":\"is the same as in record 1\"}]',NULL),
(3,'news','fixed','push','88224eed60bcae20d91f0195efffde63',1798903460774,'[{\"rule\":\"title-markup\",\"field\":\"title\",\"action\":\"fix\",\"message\":\"holds HTML, scripts or styles\",\"text\":\"<b>\",\"span\":[0,3]}]','{\"title\":\"步道开放\",\"data_type\":\"news\",\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\",\"insert_time\":\"2027-01-02 23:24:20\"}'),
(4,'news','quarantined',NULL,'4cc35a285f19ef219364f41eae75cffe',1798903460774,'[{\"rule\":\"required\",\"field\":\"content\",\"action\":\"quarantine\",\"message\":\"is empty\"}]','{\"data_type\":\"news\",\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\",\"insert_time\":\"2027-01-02 23:24:20\"}'),
(5,'news','quarantined',NULL,'253ffb559fe0cfca4e141e20d41fc99e',1798903460774,'[{\"rule\":\"no-bets\",\"field\":\"content\",\"action\":\"quarantine\",\"message\":\"holds “博彩”\",\"text\":\"博彩\",\"span\":[0,6]}]','{\"data_type\":\"news\",\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\",\"insert_time\":\"2027-01-02 23:24:20\"}'),
(6,'wechat','pass','keep','301fe240fd21fd50290bde9f356cb3ba',1798903460774,NULL,'{\"data_type\":\"wechat\",\"collector_id\":\"spider-1\",\"owner_id\":\"admin\",\"site_id\":\"7\",\"site_name\":\"示例日报\",\"insert_time\":\"2027-01-02 23:24:20\"}');
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `winnow_watch` (
  `first_hour` bigint(20) NOT NULL,
  `watched_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`first_hour`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;
INSERT INTO `winnow_watch` VALUES
(499695,3603);
