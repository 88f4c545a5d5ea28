#pragma once

#include <array>
#include <string_view>
#include <utility>

// The words that figures are written with.
namespace winnow::declared {

template <class Meaning>
using Word = std::pair<std::string_view, Meaning>;

// In folded form, and each before any that it starts with.
inline constexpr auto currencies = std::to_array<Word<std::string_view>>({
    {"us$", "USD"},
    {"hk$", "HKD"},
    {"nt$", "TWD"},
    {"au$", "AUD"},
    {"a$", "AUD"},
    {"ca$", "CAD"},
    {"c$", "CAD"},
    {"s$", "SGD"},
    {"nz$", "NZD"},
    {"r$", "BRL"},
    {"$", "$"},
    {"€", "EUR"},
    {"£", "GBP"},
    {"¥", "¥"},
    {"₹", "INR"},
    {"₩", "KRW"},
    {"usd", "USD"},
    {"eur", "EUR"},
    {"gbp", "GBP"},
    {"cny", "CNY"},
    {"rmb", "CNY"},
    {"jpy", "JPY"},
    {"hkd", "HKD"},
    {"twd", "TWD"},
    {"aud", "AUD"},
    {"cad", "CAD"},
    {"sgd", "SGD"},
    {"nzd", "NZD"},
    {"chf", "CHF"},
    {"inr", "INR"},
    {"krw", "KRW"},
    {"yuan", "CNY"},
    {"yen", "JPY"},
    {"euros", "EUR"},
    {"euro", "EUR"},
    {"pounds", "GBP"},
    {"pound", "GBP"},
    {"dollars", "$"},
    {"dollar", "$"},
    {"us dollars", "USD"},
    {"人民币", "CNY"},
    {"美元", "USD"},
    {"美金", "USD"},
    {"港元", "HKD"},
    {"港币", "HKD"},
    {"欧元", "EUR"},
    {"英镑", "GBP"},
    {"日元", "JPY"},
    {"円", "JPY"},
    {"韩元", "KRW"},
    {"新台币", "TWD"},
    {"台币", "TWD"},
    {"澳元", "AUD"},
    {"加元", "CAD"},
    {"新加坡元", "SGD"},
    {"瑞士法郎", "CHF"},
    {"卢布", "RUB"},
    {"卢比", "INR"},
    {"元", "CNY"},
    {"圆", "CNY"},
    {"块", "CNY"},
    {"canadian dollars", "CAD"},
    {"australian dollars", "AUD"},
    {"hong kong dollars", "HKD"},
    {"singapore dollars", "SGD"},
    {"british pounds", "GBP"},
    {"japanese yen", "JPY"},
    {"chinese yuan", "CNY"},
});

/// With their currency, and how many make one.
inline constexpr auto coins = std::to_array<Word<std::pair<std::string_view, double>>>({
    {"p", {"GBP", 100}},
    {"pence", {"GBP", 100}},
    {"¢", {"$", 100}},
    {"cents", {"$", 100}},
    {"美分", {"USD", 100}},
    {"港仙", {"HKD", 100}},
    {"角", {"CNY", 10}},
    {"毛", {"CNY", 10}},
    {"分", {"CNY", 100}},
});

inline constexpr auto number_words = std::to_array<Word<double>>({
    {"zero", 0},      {"one", 1},       {"two", 2},       {"three", 3},    {"four", 4},     {"five", 5},
    {"six", 6},       {"seven", 7},     {"eight", 8},     {"nine", 9},     {"ten", 10},     {"eleven", 11},
    {"twelve", 12},   {"thirteen", 13}, {"fourteen", 14}, {"fifteen", 15}, {"sixteen", 16}, {"seventeen", 17},
    {"eighteen", 18}, {"nineteen", 19}, {"twenty", 20},   {"thirty", 30},  {"forty", 40},   {"fifty", 50},
    {"sixty", 60},    {"seventy", 70},  {"eighty", 80},   {"ninety", 90},
});

inline constexpr auto scales = std::to_array<Word<double>>({
    {"十", 10},          {"拾", 10},        {"百", 100},        {"佰", 100},       {"千", 1e3},
    {"仟", 1e3},         {"万", 1e4},       {"亿", 1e8},        {"hundred", 100},  {"thousand", 1e3},
    {"million", 1e6},    {"billion", 1e9},  {"trillion", 1e12}, {"k", 1e3},        {"个亿", 1e8},
    {"个多亿", 1e8},     {"dozen", 12},     {"thousands", 1e3}, {"millions", 1e6}, {"billions", 1e9},
    {"lakh", 1e5},       {"lakhs", 1e5},    {"crore", 1e7},     {"crores", 1e7},   {"mln", 1e6},
    {"mio.", 1e6},       {"mio", 1e6},      {"millionen", 1e6}, {"millones", 1e6}, {"milioni", 1e6},
    {"bn", 1e9},         {"bln", 1e9},      {"mrd.", 1e9},      {"mrd", 1e9},      {"milliarde", 1e9},
    {"milliarden", 1e9}, {"milliard", 1e9}, {"milliards", 1e9}, {"trn", 1e12},     {"tsd.", 1e3},
});

inline constexpr auto money_scales = std::to_array<Word<double>>(
    {{"mm", 1e6}, {"mn", 1e6}, {"tn", 1e12}, {"cr", 1e7}, {"lac", 1e5}, {"lacs", 1e5}});

/// These count only right after the figure.
inline constexpr auto money_letters = std::to_array<Word<double>>({{"w", 1e4}, {"m", 1e6}, {"b", 1e9}});

inline constexpr auto chinese_digits = std::to_array<Word<double>>({
    {"〇", 0}, {"零", 0}, {"一", 1}, {"壹", 1}, {"二", 2}, {"贰", 2}, {"两", 2},
    {"三", 3}, {"叁", 3}, {"四", 4}, {"肆", 4}, {"五", 5}, {"伍", 5}, {"六", 6},
    {"陆", 6}, {"七", 7}, {"柒", 7}, {"八", 8}, {"捌", 8}, {"九", 9}, {"玖", 9},
});

}  // namespace winnow::declared
