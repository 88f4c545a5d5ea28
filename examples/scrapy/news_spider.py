"""Follows the links of one index page, and sends each article to Winnow as news."""

from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlsplit

import scrapy
from scrapy.http import Request, Response


class NewsSpider(scrapy.Spider):
    name = "news"
    index: str  # Given as -a index=URL.
    custom_settings = {
        "ITEM_PIPELINES": {"winnow_pipeline.WinnowPipeline": 900},
        "WINNOW_URL": "http://127.0.0.1:8470/api/v1/records/news",
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }

    async def start(self) -> AsyncIterator[Request]:
        yield Request(self.index)

    def parse(self, response: Response) -> Iterator[Request]:
        yield from response.follow_all(css="main a", callback=self.parse_article)

    def parse_article(self, response: Response) -> Iterator[dict[str, str | None]]:
        # Winnow strips the markup and the site's suffix, and reads the time as it is written.
        yield {
            "url": response.url,
            "title": response.css("title::text").get(),
            "content": response.css("article").get(),
            "publish_time": response.css("time::text").get(),
            "site_id": urlsplit(response.url).hostname,
            "site_name": response.css("meta[property='og:site_name']::attr(content)").get(),
        }
