#include "base/field.h"
#include "base/text.h"
#include "tests/support/helpers.h"

namespace levelmill {
namespace {

using test::input_error;

TEST(Field, NamesFileLineAndKey) {
  const Value document = parse_toml("a = 1\n[hand]\n\ngirl = 'four'\n", "f.toml");
  EXPECT_EQ(input_error([&] { Field(document, "f.toml")["hand"]["girl"].integer({0, 9}); }),
            "f.toml:4: hand.girl: expected a whole number from 0 to 9, not \"four\"");
}

TEST(Field, SuggestsTheNearestKey) {
  const Value document = parse_json(R"({"baord": 1})", "f.jsonl", 7);
  EXPECT_EQ(input_error([&] { Field(document, "f.jsonl").allow_keys({"game", "board"}); }),
            "f.jsonl:7: baord: unknown key; did you mean 'board'? Allowed here: game or board");
}

TEST(Field, ReadsWhatPeopleWrite) {
  const Value document =
      parse_json(R"({"Center": "TRUE", "symmetric-colors": 3.0, "n": " 12 ", "gone": null})", "f");
  const Field field(document, "f");
  EXPECT_TRUE(field["centre"].boolean());
  EXPECT_EQ(field["symmetric_colours"].integer({}), 3);
  EXPECT_EQ(field["n"].range({}), (Range{12, 12}));
  EXPECT_FALSE(field["gone"]);
}

TEST(Field, RefusesWhatIsAmbiguous) {
  const Value document = parse_json(R"({"par": 1, "PAR": 2, "r": [5, 3], "x": 1.5, "big": 1e30})", "f");
  const Field field(document, "f");
  EXPECT_EQ(input_error([&] { field["par"]; }), "f:1: PAR: this key is given twice; keep one");
  EXPECT_EQ(input_error([&] { field["r"].range({}); }), "f:1: r: a range is [low, high], and 5 is above 3");
  EXPECT_THROW(field["x"].integer({}), InputError);
  EXPECT_THROW(field["big"].count(), InputError);
}

TEST(Json, KeepsTheDigitsOfALongInteger) {
  const std::string digits = "123456789012345678901234567890";
  EXPECT_EQ(Field(parse_json(digits, "f"), "f").count().to_string(), digits);
}

TEST(Documents, RefuseDeepNesting) {
  const std::string deep = std::string(100000, '[') + std::string(100000, ']');
  EXPECT_EQ(input_error([&] { parse_json(deep, "f"); }), "f:1: nested too deeply; the limit is 32");
  EXPECT_THROW(parse_toml("a = " + deep, "f"), InputError);
  std::string dotted = "a";
  for (int i = 0; i < 100000; ++i) dotted += ".a";
  EXPECT_THROW(parse_toml(dotted + " = 1", "f"), InputError);
}

TEST(Toml, GivesADateAsItsTextAndKeysInTheirOrder) {
  EXPECT_EQ(to_json(parse_toml("z = 2026-03-01\na = [1, 2.5]", "f")), R"({"z":"2026-03-01","a":[1,2.5]})");
}

TEST(Text, KeepsControlCharactersOffTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2Jb\n"), "a [2Jb ");
  EXPECT_EQ(printable("ééé", 3), "é...");
}

}  // namespace
}  // namespace levelmill
