#include "domain/gate/time_reading.hpp"
#include "tools/fuzz/target.hpp"

void winnow::fuzz::run(std::string_view input) {
  using namespace gate;
  static const TimeZone shanghai = TimeZone::named("Asia/Shanghai").value();
  static const TimeZone new_york = TimeZone::named("America/New_York").value();
  constexpr std::int64_t leap_day = 1'709'200'000;

  TimeContext context{.gate_zone = &shanghai,
                      .source_zone = input.size() % 3 == 0 ? &new_york : nullptr,
                      .order = static_cast<DateOrder>(input.size() % 4)};
  if (input.size() % 5 != 0) context.gathered = leap_day;
  const TimeReading reading = read_time(input, context);
  require(reading.wall_time.has_value() == reading.problem.empty(), "there is either a time or a reason");
  if (!reading.wall_time) return;

  const std::string written = format_wall_time(*reading.wall_time);
  require(read_time(written, {.gate_zone = &shanghai}).wall_time == reading.wall_time,
          "a fixed time passes the gate unchanged");
}
