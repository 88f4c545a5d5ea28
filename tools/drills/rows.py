"""The rows that a drill sends. Each follows from its way in and its number, and so does its fate."""

import zlib
from typing import Any

POISON = "剧毒岗位"
URGENT, DEPOSIT = "急招", "押金"
FIX, FLAG = "no-urging", "deposit"  # The drill's rules for those words.
POSTINGS_AN_EMPLOYER = 200
NUMERALS = str.maketrans("0123456789", "甲乙丙丁戊己庚辛壬癸")


def is_short(number: int) -> bool:
    """A posting that the rules discard."""
    return number % 100 == 9


def is_urgent(number: int) -> bool:
    """A posting whose title a rule fixes."""
    return number % 2 == 0


def wants_deposit(number: int) -> bool:
    """A posting that a rule flags."""
    return number % 3 == 0


def posting(way: str, number: int) -> dict[str, str]:
    employer = f"{number // POSTINGS_AN_EMPLOYER:04}".translate(NUMERALS)
    title = URGENT * is_urgent(number) + "Java开发工程师"
    deposit = f"4、入职须交{DEPOSIT}。" * wants_deposit(number)
    return {
        "job_title": POISON if way == "poison" else title,
        "salary": f"{10 + number % 9}-25K",
        "location": "杭州-滨江区",
        "company": f"杭州澄江{employer}科技有限公司",
        "description": "详情面议"
        if way != "poison" and is_short(number)
        else f"岗位职责：1、负责{way}第{number}号订单服务的开发；"
        f"2、优化MySQL查询，编号：{zlib.crc32(way.encode())}。"
        f"任职要求：1、本科及以上学历；2、熟悉Java和Spring Boot；3、有餐饮行业从业经验。{deposit}",
        "detail_url": f"https://jobs.example.com/{way}/{number}",
    }


def is_untitled(number: int) -> bool:
    """A record that the rules quarantine."""
    return number % 50 == 7


def article_of(number: int) -> int:
    """Some records repeat an earlier one. It is far enough back to have gone to another node."""
    return number - 101 if number % 50 == 13 and number > 101 else number


def clean_title(number: int) -> str:
    return f"地铁{article_of(number)}号线开通 & 试运营"


def line_of(way: str, number: int) -> str:
    """What the fake model extracts from a record."""
    return f"{way}{article_of(number)}号线"


def record(way: str, number: int) -> dict[str, Any]:
    return {
        "serial": f"{way}/{number}",
        "title": "" if is_untitled(number) else clean_title(number).replace("&", "&amp;"),
        "content": f"地铁{article_of(number)}号线今天开通试运营，全程约四十分钟。"
        f"line={line_of(way, number)};maker=!无名;",
        "url": f"https://news.example.com/{way}/{article_of(number)}",
        "site_id": 1,
        "site_name": "示例新闻",
        "publish_time": "2024年5月2日 08:00",
        "gather_time": "2024-05-02 09:00:00",
        "collector_id": "spider-1",
    }
