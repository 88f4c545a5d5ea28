#pragma once

#include <string>
#include <string_view>

// Crawled fields are fragments: half HTML, half plain text. So only real element names count as tags,
// and "a<b", "vector<int>" or a lone "<div>" in a sentence stay. All of it runs in linear time.
namespace winnow::text {

/// The first tag or comment that shows the text to be HTML, as a view into it. Empty for plain text.
std::string_view find_markup(std::string_view text);

/// Drops tags, comments, scripts, styles and short texts that a browser hides. A block becomes a line; lines
/// are trimmed, and blank ones dropped. An exponent gets a "^". Character references stay.
std::string strip_markup(std::string_view html);

/// Strips markup and decodes references, each only where needed: plain text comes back unchanged.
std::string html_to_text(std::string_view text);

}  // namespace winnow::text
