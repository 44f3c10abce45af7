#include <cmath>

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

TEST(Json, ReadsCommentsAndPrintsWhatItReads) {
  const std::string text =
      "\uFEFF{\"a\\\"//\": [1, -0, 2.0, 1e-7, 1E20, true, null, {}, []], /* \" */ // \xFF\r\n"
      "\"b\": \"\\u00e9\\n\\u0001\", \"c\": 9223372036854775808, \"b\": 2}";
  EXPECT_EQ(to_json(parse_json(text, "f")),
            R"({"a\"//":[1,0,2.0,1e-07,1e+20,true,null,{},[]],"b":"é\n\u0001","c":"9223372036854775808"})");
  EXPECT_EQ(to_json(Value::List{"a\xFF", NAN, INT64_MIN, 0.1 + 0.2}),
            "[\"a\uFFFD\",null,-9223372036854775808,0.30000000000000004]");
}

TEST(Json, SaysWhereItIsBroken) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "1: not valid JSON at column 1: expected a value, but the text ends"},
      {"{oops", "1: not valid JSON at column 2: expected a key in double quotes, not 'oops'"},
      {R"({"a" 1})", "1: not valid JSON at column 6: expected ':' after the key, not '1'"},
      {R"({"a": "b" "c": 1})", "1: not valid JSON at column 11: expected ',' or '}', not '\"c\"'"},
      {"[1,\n 2,]", "2: not valid JSON at column 4: expected a value, not ']'"},
      {"[[1]", "1: not valid JSON at column 5: expected ',' or ']', but the text ends"},
      {"[True]", "1: not valid JSON at column 2: expected a value, not 'True'"},
      {"[01]", "1: not valid JSON at column 2: expected a number"},
      {"1, 2", "1: not valid JSON at column 2: expected the end of the JSON, not ','"},
      {"1], [2", "1: not valid JSON at column 2: expected the end of the JSON, not ']'"},
      {R"([1, "a])", "1: not valid JSON at column 5: this string has no closing quote"},
      {R"(["a, "b"])", "1: not valid JSON at column 7: expected ',' or ']', not 'b\"'"},
      {R"([1, \"a"])", "1: not valid JSON at column 5: expected a value"},
      {R"(["\q"])", "1: not valid JSON at column 2: this string has a bad escape"},
      {"[\"\xE9\"]", "1: not valid JSON at column 2: this string is not in UTF-8"},
      {"[\"a\tb\"]", "1: not valid JSON at column 4: a string holds a line break, a tab"},
      {"1 /* c", "1: not valid JSON at column 3: this comment has no closing */"}};
  for (const auto& broken : cases) {
    const std::string message = input_error([&] { parse_json(broken.first, "f"); });
    EXPECT_EQ(message.substr(2, broken.second.size()), broken.second);
  }
}

TEST(Json, LeavesNothingOfTheValueThatItParsesOver) {
  const std::string_view texts[] = {R"({"a":[[1,2],[3]],"b":"xy"})", R"({"c":[[4],5,{}]})", R"([null,"z"])",
                                    "{}"};
  for (const std::string_view before : texts) {
    for (const std::string_view after : texts) {
      Value value = parse_json(before, "f");
      parse_json_over(value, after, "f", 1);
      EXPECT_EQ(to_json(value), after);
    }
  }
}

TEST(Text, KnowsANameInAnySpelling) {
  EXPECT_TRUE(same_name(" Symmetric-Colors\t", "symmetric_colours"));
  EXPECT_TRUE(same_name("NEIGHBORS", "neighbours"));
  EXPECT_TRUE(same_name("centre", "center"));
  EXPECT_FALSE(same_name("solution", "solutions"));
  EXPECT_FALSE(same_name("color", "colon"));
  const Value document = parse_json(R"({" par": 1, "a-b": 2, "Q": 3})", "f");
  for (const std::string_view key : {"par", "a_b", "q"}) EXPECT_TRUE(Field(document, "f")[key]) << key;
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
