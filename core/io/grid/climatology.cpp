#include "core/io/grid/climatology.h"

#include <algorithm>

namespace escm::io {
namespace {

std::set<int> monthsOfField(const Field& field) {
  std::set<int> months;
  for (const FieldPart& part : field.parts) {
    for (const Date date : part.time.dates) months.insert(monthNumber(date));
  }
  return months;
}

}  // namespace

void undateClimatologies(std::span<Field> fields) {
  const bool inYearOne = std::ranges::all_of(fields, [](const Field& field) {
    return std::ranges::all_of(monthsOfField(field), [](int month) { return firstOfMonth(month).year == 1; });
  });
  for (Field& field : fields) {
    const std::set<int> months = monthsOfField(field);
    if (months.empty() || *months.rbegin() - *months.begin() >= 12) continue;
    if (!inYearOne && !std::ranges::all_of(field.parts, &FieldPart::climatological)) continue;
    // Year 0 is a leap year, which would put a gap into a daily record.
    const Date february = firstOfMonth((*months.begin() + 10) / 12 * 12 + 1);
    for (FieldPart& part : field.parts) {
      if (part.time.calendar.daysInMonth(february) == 28) part.time.calendar = Calendar("noleap");
      for (Date& date : part.time.dates) date.year = 0;
    }
  }
}

}  // namespace escm::io
