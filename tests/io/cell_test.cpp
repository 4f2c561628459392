#include "core/io/csv_cell.h"
#include "core/io/table/cell_date.h"
#include "core/io/table/cell_text.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

double secondsOf(std::string_view text) {
  return cellMoment(text, DateOrder::Auto).value_or(Moment{.date = {}, .seconds = -1}).seconds;
}

// Seconds are from `date -u -d ... +%s`.
TEST(CellDate, ReadsEverySpellingOfADay) {
  for (const char* text :
       {"2024-01-31", "2024/1/31", "20240131", "31.01.2024", "31/1/24", "31 Jan 2024", "31-JAN-24",
        "Wed, January 31st, 2024", "2024年1月31日", "2024-01-31 00:00", "2024-01-31T05:30:00+05:30",
        "2024-01-30 7:00 PM -0500", "31 Jan 2024 12:00 am", "2024-01-31T00:00:00.000Z"}) {
    EXPECT_EQ(secondsOf(text), 1706659200) << text;
  }
  for (const char* text :
       {"2024-04", "04/2024", "04.2024", "Apr 2024", "Apr-24", "2024-Q2", "Q2 2024", "2024Q2"}) {
    EXPECT_EQ(secondsOf(text), 1711929600) << text;
  }
  EXPECT_EQ(secondsOf("13:30:15.5") - secondsOf("1:00 pm"), 1815.5);
}

TEST(CellDate, RefusesWhatIsNoDate) {
  for (const char* text :
       {"", "7", "2024", "2024.5", "2024-13-01", "2023-02-29", "24-01-05", "2024-01-01 25:00",
        "5 января 2024", "Jan Feb 2024", "1/2/3/4", "99999-01-01", "2024-257-01"}) {
    EXPECT_EQ(secondsOf(text), -1) << text;
  }
}

TEST(CellNumber, ReadsByItsDecimalMark) {
  for (const char* text :
       {"-1234.5", "-1,234.5", "(1,234.50)", "1234.5-", "−1 234.5", "-1'234.5", "-$1,234.5", "-1.2345E3"}) {
    EXPECT_EQ(cellNumber(text, DecimalMark::Point), -1234.5) << text;
    EXPECT_FALSE(cellNumber(text, DecimalMark::Comma)) << text;
  }
  for (const char* text : {"1234,5", "1.234,5", "1\u202f234,5 €", "1,2345e3"}) {
    EXPECT_EQ(cellNumber(text, DecimalMark::Comma), 1234.5) << text;
    EXPECT_FALSE(cellNumber(text, DecimalMark::Point)) << text;
  }
  for (const char* text :
       {"", "-", "()", "(", "--1", "-1-", "1 2", "1.2.3", "0x10", "nan", "inf", "1e999", "%", "10²", "½"}) {
    EXPECT_FALSE(isNumberCell(text)) << text;
  }
}

TEST(Cells, MutationsGiveAValidValueOrNone) {
  Random random(2);
  for (int trial = 0; trial < 10000; ++trial) {
    const std::string date = test::mutated(
        trial % 2 == 0 ? "2024-01-31T05:30:00.5+05:30" : "Jan 31st, 24 7:00 pm", random, "0129-/.: +qtz\xE5");
    if (const auto moment = cellMoment(date, DateOrder::MonthFirst)) {
      ASSERT_TRUE(moment->date.month >= 1 && moment->date.month <= 12 && std::isfinite(moment->seconds))
          << date;
    }
    const std::string number = test::mutated("(-$1,234.5e2%)", random, "019-+.,' e()\xE2");
    ASSERT_TRUE(std::isfinite(cellNumber(number, DecimalMark::Point).value_or(0))) << number;
  }
}

TEST(CsvCell, TextStaysText) {
  EXPECT_EQ(csvCell("plain"), "plain");
  EXPECT_EQ(csvCell("a, \"b\""), "\"a, \"\"b\"\"\"");
  EXPECT_EQ(csvCell("=1+1"), "'=1+1");
  EXPECT_EQ(csvCell(""), "");
}

}  // namespace
}  // namespace escm
