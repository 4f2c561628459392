#include "core/io/table/table_reader.h"
#include "tests/io/io_fixture.h"

namespace escm {
namespace {

using test::failsWith;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kCleanTable =
    "id,date,x,y,label\n"
    "a,2024-01-05,1.5,-2000.25,cold\n"
    "b,2024-01-05,3,4,warm\n"
    "a,2024-02-15,5,6,cold\n"
    "b,2024-02-15,7,8,cold\n";

class Table : public testing::Test {
 protected:
  Dataset read(std::string_view text, const Selection& selection = {}) {
    remove(folder / "data.csv");  // Overwriting would wait for the disk.
    test::writeBytes(folder / "data.csv", text);
    return loadDataset({folder / "data.csv"}, selection);
  }
  auto reading(std::string_view text) {
    return [this, text] { read(text); };
  }

  static void expectClean(const Dataset& table) {
    ASSERT_EQ(table.stepCount(), 2);
    ASSERT_EQ(table.pointCount(), 2);
    ASSERT_EQ(table.channels.size(), 2U);
    EXPECT_THAT(table.stepNames, ElementsAre("5 Jan 2024", "15 Feb 2024"));
    EXPECT_THAT(table.steps[0].reshaped(), ElementsAre(1.5, -2000.25, 3, 4));
    EXPECT_THAT(table.steps[1].reshaped(), ElementsAre(5, 6, 7, 8));
    EXPECT_THAT(table.truth, ElementsAre(Labels{0, 1}, Labels{0, 0}));
  }

  test::ScratchFolder folder;
};

TEST_F(Table, ReadsACleanFile) {
  const Dataset table = read(kCleanTable);
  expectClean(table);
  EXPECT_THAT(table.pointNames, ElementsAre("a", "b"));
  EXPECT_THAT(table.truthNames, ElementsAre("cold", "warm"));
  EXPECT_THAT(tableColumns(folder / "data.csv"), ElementsAre("id", "date", "x", "y", "label"));
}

TEST_F(Table, FilesAsPeopleSaveThemReadTheSame) {
  for (const std::string_view text : {
           // A German spreadsheet.
           "\xEF\xBB\xBFsep=;\r\nLakes, rivers, ponds;;;;\r\n;;;;\r\nID "
           ";Date;X;Y;Label;\r\na;05.01.2024;1,5;-2.000,25;cold;\r\n"
           "b;05.01.2024;3;4;warm;\r\n\r\nA;15.02.2024;5;6;Cold;\r\nb;15.02.2024;7;8;COLD;\r\nTotal;;16,5;1;;"
           "\r\n;;;;;\r\n",
           // An American one, with units.
           "Date,today\n\"Station "
           "ID\",Date,x,y,Class\n,m/d/y,m,m,\na,1/5/24,$1.50,\"(2,000.25)\",cold\nb,1/5/24,300%,4,warm\n"
           "a,2/15/24,5,6,cold\nb,2/15/24,7,8,cold",
           // Other orders of rows and columns, tabs, and old line ends.
           "label\ty\tnote\tx\ttime\tpoint\rcold\t6\tfine\t5\tFeb 15, 2024\ta\rwarm\t4\t\t3\t5 January "
           "2024\tb\r"
           "cold\t8e0\t\t７\t15-Feb-24\tb\rcold\t−2\u00a0000.25\t\"two\rlines\"\t+1.5\t2024-01-05T00:00:"
           "00Z\ta\r",
           // Dates that lost their format.
           "id|date|x|y|label\na|45296|1.5|-2000.25|cold\nb|45296|3|4|warm\na|45337|5|6|cold\nb|45337|7|8|"
           "cold\n",
           // A data frame's index, and a date in parts.
           ",id,year,month,day,x,y,truth\n0,a,2024,1,5,1.5,-2000.25,1\n1,b,2024,1,5,3,4,2\n2,a,2024,2,15,5,6,"
           "1.0\n"
           "3,b,2024,2,15,7,8,1\n# the end\n",
       }) {
    SCOPED_TRACE(text);
    expectClean(read(text));
  }
}

TEST_F(Table, SeveralFilesMakeOneDataSet) {
  test::writeBytes(folder / "1.csv", kCleanTable.substr(0, kCleanTable.find("a,2024-02")));
  test::writeBytes(folder / "2.csv", "Y;X;ID;DATE;LABEL\n6;5;a;2024-02-15;cold\n8;7;b;2024-02-15;cold\n");
  expectClean(loadDataset({folder / "2.csv", folder / "1.csv"}));
}

TEST_F(Table, ColumnsAndMonthsCanBeChosen) {
  Selection selection;
  selection.idColumn = "wer";
  selection.timeColumn = "Wann";
  selection.labelColumn = "Art";
  selection.variables = {"q", "p"};
  selection.from = Date{2024, 2};
  const Dataset table =
      read("Wer,Wann,p,q,r,Art\na,2024-01,1,2,3,u\nb,2024-01,1,2,3,v\na,2024-02,4,5,6,u\nb,2024-02,7,8,9,v\n",
           selection);
  EXPECT_THAT(table.stepNames, ElementsAre("Feb 2024"));
  EXPECT_THAT(table.steps[0].reshaped(), ElementsAre(5, 4, 8, 7));
  EXPECT_EQ(trueClassCount(table), 2);
}

TEST_F(Table, PointsComeAndGo) {
  const Dataset table = read("id,t,T\na,10,1\nb,10,n/a\nc,10,3\nb,9,2\nA,10,4\na,9,0\n");
  EXPECT_THAT(table.pointNames, ElementsAre("a", "b", "c", "A"));
  EXPECT_THAT(table.stepNames, ElementsAre("9", "10"));
  EXPECT_TRUE(table.seen(0, 1));
  EXPECT_FALSE(table.seen(1, 1));
  EXPECT_FALSE(table.seen(0, 2));
  EXPECT_THAT(table.notes, ElementsAre("Identity: 'id'. Time: 't'. Features: 'T'.", HasSubstr("row 3")));
}

TEST_F(Table, ASecondLabelOrIdentityIsNoFeature) {
  const Dataset table = read("id,time,x,label,cluster,sensor_id\na,1,5,0,0,7\nb,1,6,1,1,8\n");
  ASSERT_EQ(table.channels.size(), 1U);
  EXPECT_EQ(table.channels[0].name, "x");
}

TEST_F(Table, AnIdentityIsKnownByItsLastWord) {
  for (const char* name : {"buoy_id", "buoyId", "TRACKID"}) {
    EXPECT_EQ(read(fmt::format("acid,{},time\n1,a,1\n2,b,1\n", name)).channels.front().name, "acid") << name;
  }
}

TEST_F(Table, TheTextThatTellsRowsApartIsTheIdentity) {
  const Dataset table = read(
      "region,land,code,year,gdp\nEast,Laos,LA,1990,1\nEast,Nepal,NP,1990,2\nEast,Laos,LA,1995,3\n"
      "East,Nepal,NP,1995,4\n");
  EXPECT_THAT(table.pointNames, ElementsAre("Laos", "Nepal"));
  EXPECT_THAT(table.notes, testing::Contains(HasSubstr("Identity: 'land'")));
  EXPECT_THAT(reading("home,away,week,goals\na,x,1,1\nb,y,1,2\na,y,2,3\nb,x,2,4\n"),
              failsWith("'home', 'away' says", "--id-column"));
}

TEST_F(Table, ExcelsEncodingsAreDecoded) {
  const std::u16string_view wide = u"\uFEFFid\tt\t°C\r\nRhône\t1\t2\r\nCœur €\t1\t3\r\n";
  std::string little;
  std::string big;
  for (const char16_t letter : wide) {
    little += {static_cast<char>(letter), static_cast<char>(letter >> 8)};
    big += {static_cast<char>(letter >> 8), static_cast<char>(letter)};
  }
  for (const std::string& text :
       {little, big, std::string("id;t;\260C\r\nRh\364ne;1;2\r\nC\234ur \200;1;3\r\n")}) {
    const Dataset table = read(text);
    EXPECT_THAT(table.pointNames, ElementsAre("Rhône", "Cœur €"));
    EXPECT_THAT(tableColumns(folder / "data.csv"), ElementsAre("id", "t", "°C"));
  }
}

TEST_F(Table, AFillValueIsLeftOutAndNamed) {
  std::string text = "id,year,flow\nlost,2001,-9999\n";
  for (int point = 0; point < 30; ++point) text += fmt::format("p{0},2001,{0}\n", point);
  const Dataset table = read(text);
  EXPECT_FALSE(table.seen(0, 0));
  EXPECT_EQ(table.steps[0].array().isNaN().count(), 1);
  EXPECT_THAT(table.notes, testing::Contains(HasSubstr("flow = -9999 for point 'lost' (time 2001)")));
}

std::string positionRows(std::string text, const std::vector<Matrix>& steps, std::string_view ending = "") {
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (int point = 0; point < steps[step].cols(); ++point)
      text +=
          fmt::format("{},{},{},{}{}\n", point, step, steps[step](0, point), steps[step](1, point), ending);
  }
  return text;
}

TEST_F(Table, XAndYByFrameAreTracksIfTheyMoveSo) {
  const std::vector<Matrix> moving = test::slidingGrid();
  for (const char* header :
       {"id,frame,x,y\n", "track_id,frame_id,X (px),Y (px)\n", "track,t,pos_x,pos_y\n"}) {
    const Dataset tracks = read(positionRows(header, moving));
    EXPECT_TRUE(tracks.is<TrackGeometry>()) << header;
    EXPECT_EQ(tracks.steps, moving) << header;
  }
  const Dataset gapped = read(positionRows("id,frame,x,y,visible\nlost,0,0,0,False\n", moving, ",True"));
  EXPECT_TRUE(gapped.is<TrackGeometry>());
  EXPECT_FALSE(gapped.seen(0, 0));
  EXPECT_TRUE(gapped.seen(0, 1));

  Selection plain;
  plain.variables = {"x", "y"};
  EXPECT_TRUE(read(positionRows("id,frame,x,y\n", moving), plain).is<TableGeometry>());
  EXPECT_TRUE(read(positionRows("id,day,x,y\n", moving)).is<TableGeometry>());
  EXPECT_TRUE(read(positionRows("id,frame,x,y\n", test::noisyGroups())).is<TableGeometry>());
}

TEST_F(Table, WhatIsAmbiguousIsRefusedUntilItIsChosen) {
  const std::string_view dates = "id,date,x\na,01/02/2024,1\na,02/01/2024,2\n";
  EXPECT_THAT(reading(dates), failsWith("row 2", "01/02/2024", "--date-order"));
  Selection selection;
  selection.dateOrder = DateOrder::DayFirst;
  EXPECT_THAT(read(dates, selection).stepNames, ElementsAre("2 Jan 2024", "1 Feb 2024"));

  const std::string_view numbers = "id;time;x\na;1;7\nb;1;1,234\n";
  EXPECT_THAT(reading(numbers), failsWith("row 3", "1,234", "--decimal"));
  selection.decimalMark = DecimalMark::Point;
  EXPECT_EQ(read(numbers, selection).steps[0](0, 1), 1234);
  EXPECT_FLOAT_EQ(read("id,time,x\na,1,1.234\n").steps[0](0, 0), 1.234F);
}

TEST_F(Table, FaultsNameTheRowAndTheCause) {
  EXPECT_THAT(reading("id,time,x\na,1,1\nb,1,2\n\nc,1,about 3\n"),
              failsWith("data.csv, row 5", "'about 3'", "not a number"));
  EXPECT_THAT(reading("id,time,x\na,1,1\na,1.0,2\n"), failsWith("row 3", "already has a row", "row 2"));
  EXPECT_THAT(reading("id,time,x,y\na,1,1,2\nb,1,3"), failsWith("row 3", "cut short"));
  EXPECT_THAT(reading("id,time,x\na,1,1\nb,1,3,5\n"), failsWith("row 3", "4 cells"));
  EXPECT_THAT(reading("id,time,x\na,1,1\n\"b,1,3\n"), failsWith("row 3", "quote"));
  EXPECT_THAT(reading("id,time,x\na,1,1\nb,,3\n"), failsWith("row 3", "no time"));
  EXPECT_THAT(reading("id,time,x\na,1,1\n,1,3\n"), failsWith("row 3", "no identity"));
  EXPECT_THAT(reading("id,time,x\na,2023-02-28,1\na,2023-02-29,3\n"), failsWith("row 3", "2023-02-29"));
  EXPECT_THAT(reading("id;time;x\na;1;1,5\nb;1;2.5\n"), failsWith("row 3", "decimal comma"));
  EXPECT_THAT(reading("id,time,x\na,1,1e39\n"), failsWith("row 2", "limit"));
  EXPECT_THAT(reading("id,time,x,y\na,1,5 kg,1\n"), failsWith("row 2", "'5 kg'"));
  EXPECT_THAT(reading("id,time,x\n"), failsWith("no rows"));
  EXPECT_THAT(reading("1,2,3\n4,5,6\n"), failsWith("no header"));
  EXPECT_THAT(reading("who,when,x\na,1,2\na,2,3\n"), failsWith("--id-column", "'who'"));
  EXPECT_THAT(reading("id,when,x\na,1,2\na,2,3\n"), failsWith("--time-column"));
  EXPECT_THAT(reading("id,time,x,x\na,1,2,3\n"), failsWith("two columns"));
  EXPECT_THAT(reading("id,time,x\na,1,word\n"), failsWith("no column of numbers"));
  EXPECT_THAT(reading("id,time,x\na,1,1\nb,1.1,2\na,1.2,3\n"), failsWith("3 different times"));
  EXPECT_THAT(reading(std::string_view("PK\3\4\0\0", 6)), failsWith("UTF-8"));
}

TEST_F(Table, MutatedFilesGiveASoundTableOrAnError) {
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    using namespace std::string_view_literals;
    const std::string text =
        test::mutated(std::string(kCleanTable), random, ",;\t\"\n\r -+.:/#()%019eTq\0\xC3\xFF"sv);
    SCOPED_TRACE(text);
    try {
      test::expectSound(read(text));
      ++accepted;
    } catch (const Error& refusal) {
      EXPECT_THAT(refusal.what(), HasSubstr("data.csv"));
    }
  }
  EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace escm
