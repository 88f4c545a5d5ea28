#pragma once

#include <string>

namespace winnow::store {

/// What a file or a request says of a posting's crawl, as it was written. app_job_data has no place for it.
struct Crawl {
  std::string crawled_at;
  std::string posted_at;
  std::string site;
};

}  // namespace winnow::store
