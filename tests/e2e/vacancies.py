"""One vacancy as crawlers see it."""

import itertools

from harness import postings

DESCRIPTION = (
    "岗位职责：\n1、负责支付团队清结算系统的设计、开发和上线；\n2、排查线上故障，持续改进接口的响应速度；\n"
    "3、与产品经理一起梳理需求，编写技术方案；\n4、指导新同事，参加代码评审。\n任职要求：\n"
    "1、本科及以上学历，3年以上后端开发经验；\n2、熟悉Java、Spring Boot和常见的消息队列；\n"
    "3、了解MySQL的索引和事务，做过分库分表；\n4、表达清楚，愿意把问题追查到底。"
)
LINK = "https://jobs.example.com/p?id=1"
_files = itertools.count()


def seen(day, *edits, **fields):
    """Its row of that day of March 2024. Each edit is a text of the description and its replacement."""
    description = DESCRIPTION
    for old, new in edits:
        description = description.replace(old, new)
    return {
        "job_title": "Java开发工程师",
        "salary": "15-25K",
        "location": "杭州-滨江区",
        "company": "杭州澄江网络科技有限公司",
        "description": description,
        "detail_url": LINK,
        "crawled_at": f"2024-03-{day:02}",
        **fields,
    }


def crawl(winnow, *rows):
    winnow.run(
        "import", winnow.write(f"crawl-{next(_files)}.jsonl", postings.as_lines(rows)), "--type", "job"
    )
    winnow.run("run", "--until-idle")


def exported(winnow, *keys, options=()):
    jobs = winnow.json_lines("export", "jobs", *options)
    return [tuple(job[key] for key in keys) for job in sorted(jobs, key=lambda job: int(job["source_id"]))]
