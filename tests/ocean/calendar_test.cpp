#include "core/io/grid/calendar.h"

#include <gtest/gtest.h>

#include <chrono>

#include "core/base/errors.h"
#include "core/base/random.h"

namespace escm {
namespace {

Date decoded(double value, std::string_view units, std::string_view calendar = {}) {
  return decodeDates({&value, 1}, units, calendar).dates.at(0);
}

TEST(Calendar, AgreesWithTheStandardLibrary) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const int days = random.below(1'400'000) - 700'000;
    const std::chrono::year_month_day expected{std::chrono::sys_days(std::chrono::days(days))};
    const Date date = decoded(days, "days since 1970-01-01", "proleptic_gregorian");
    ASSERT_EQ(date,
              (Date{int(expected.year()), int(unsigned(expected.month())), int(unsigned(expected.day()))}));
  }
}

TEST(Calendar, EveryKindTurnsSecondsBackIntoTheSameSeconds) {
  Random random(2);
  for (const char* name : {"standard", "julian", "noleap", "all_leap", "360_day"}) {
    const Calendar calendar(name);
    for (int trial = 0; trial < 2000; ++trial) {
      const std::int64_t seconds = (random.below(900'000) - 50'000) * kSecondsPerDay + random.below(86400);
      ASSERT_EQ(calendar.secondsOf(calendar.dateAt(seconds)), seconds) << name;
    }
  }
}

TEST(Calendar, TheStandardOneIsJulianBefore1582) {
  EXPECT_EQ(decoded(17067072, "hours since 1-1-1 00:00:0.0"), (Date{1948, 1, 1}));  // NCEP's first day.
  EXPECT_EQ(decoded(1, "days since 1582-10-04"), (Date{1582, 10, 15}));
}

TEST(Calendar, MonthsAreCountedNotMeasured) {
  EXPECT_EQ(decoded(0.5, "months since 2004-01-01 00:00:00"), (Date{2004, 1, 16}));
  EXPECT_EQ(decoded(1, "months since 2004-01-01"), (Date{2004, 2, 1}));
  EXPECT_EQ(decoded(1201, "Months since 1900-1-31"), (Date{2000, 2, 29}));
  EXPECT_EQ(decoded(2.5, "years since 2000-01-01"), (Date{2002, 7, 1}));
}

TEST(Calendar, ModelCalendarsKeepTheirOwnYears) {
  EXPECT_EQ(decoded(360 * 100 + 59, "days since 1900-01-01", "360_day"), (Date{2000, 2, 30}));
  EXPECT_EQ(decoded(365 * 100 + 59, "days since 1900-01-01", "NOLEAP"), (Date{2000, 3, 1}));
  EXPECT_EQ(decoded(366 * 101 + 59, "days since 1900-01-01", "all_leap"), (Date{2001, 2, 29}));
}

TEST(Calendar, YearZeroIsAClimatology) {
  EXPECT_EQ(monthText(decoded(1096.485, "hour since 0000-01-01 00:00:00")), "Feb");
}

TEST(Calendar, TakesTheSpellingsOfRealFiles) {
  EXPECT_EQ(decoded(90, "minutes since 1970-01-01T06:00:00Z"), (Date{1970, 1, 1, 27000}));
  EXPECT_EQ(decoded(20040215.5, "day as %Y%m%d.%f"), (Date{2004, 2, 15, 43200}));
}

TEST(Calendar, DatesAreInUtc) {
  EXPECT_EQ(decoded(0, "days since 2010-01-01 00:00 +10:00"), (Date{2009, 12, 31, 14 * 3600}));
  EXPECT_EQ(decoded(0, "days since 2010-01-01T00:00:00+0530"), (Date{2009, 12, 31, 18 * 3600 + 1800}));
  EXPECT_EQ(decoded(0, "days since 2010-01-01T00:00:00.000-03:30"), (Date{2010, 1, 1, 3 * 3600 + 1800}));
  EXPECT_EQ(decoded(0, "seconds since 1992-10-8 15:00:42.5 -6"), (Date{1992, 10, 8, 21 * 3600 + 42}));
  EXPECT_EQ(decoded(0, "days since 2010-01-01 UTC+1"), (Date{2009, 12, 31, 23 * 3600}));
  EXPECT_EQ(decoded(0, "days since 2010-01-01 06:00:00 UTC"), (Date{2010, 1, 1, 6 * 3600}));
  EXPECT_EQ(decoded(1, "months since 2010-01-01 00:00 +10:00"), (Date{2010, 2, 1}));
}

TEST(Calendar, TakesTheSpellingsOfModels) {
  for (const char* name : {"360", "THIRTY_DAY_MONTHS", "360_days", "360.0 days in every year"})
    EXPECT_EQ(decoded(59, "days since 2000-01-01", name), (Date{2000, 2, 30})) << name;
  for (const char* name : {"365_DAYS", "365", "NO_LEAP"})
    EXPECT_EQ(decoded(59, "days since 2000-01-01", name), (Date{2000, 3, 1})) << name;
  EXPECT_EQ(decoded(59, "days since 2000-01-01", "none"), (Date{2000, 2, 29}));
  EXPECT_EQ(decoded(1.262304e12, "ms since 1970-01-01"), (Date{2010, 1, 1}));
  EXPECT_EQ(decoded(1.262304e18, "ns since 1970-01-01"), (Date{2010, 1, 1}));
}

TEST(Calendar, RefusesWhatItWouldHaveToGuess) {
  EXPECT_THROW(decoded(1, "days since 01-JAN-1970"), Error);
  EXPECT_THROW(decoded(1, "days since 01-02-1970"), Error);
  EXPECT_THROW(decoded(1, "fortnights since 1970-01-01"), Error);
  EXPECT_THROW(decoded(1, "days since 1970-01-01", "lunar"), Error);
  EXPECT_THROW(decoded(9.9e36, "days since 1970-01-01"), Error);
}

TEST(Calendar, RandomUnitsGiveADateOrAnError) {
  Random random(3);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string units = "days since 1950-01-01 00:00:00";
    for (int edit = 0; edit < 3; ++edit)
      units.insert(random.below(units.size()), 1, "0199-: Tz"[random.below(9)]);
    if (!isDateUnit(units)) continue;
    try {
      const Date date = decoded(random.normal() * 1e6, units);
      ASSERT_TRUE(date.month >= 1 && date.month <= 12 && date.day >= 1 && date.day <= 31) << units;
    } catch (const Error& error) {
      ASSERT_NE(std::string(error.what()).find("time"), std::string::npos);
    }
  }
}

TEST(Calendar, FindsDatesInFileNames) {
  EXPECT_EQ(dateInName("BOA_Argo_2004_01.nc"), (Date{2004, 1, 15}));
  EXPECT_EQ(dateInName("ISAS15_DM_20020115_fld_TEMP.nc"), (Date{2002, 1, 15}));
  EXPECT_EQ(dateInName("EN.4.2.2.f.analysis.g10.201912.nc"), (Date{2019, 12, 15}));
  EXPECT_EQ(dateInName("RG_ArgoClim_202301_2019.nc.gz"), (Date{2023, 1, 15}));
  EXPECT_EQ(dateInName("argo_2005-3.nc"), (Date{2005, 3, 15}));
  EXPECT_EQ(dateInName("RG_ArgoClim_Temperature_2019.nc4"), std::nullopt);
}

}  // namespace
}  // namespace escm
