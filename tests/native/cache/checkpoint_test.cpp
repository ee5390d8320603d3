#include "cache/checkpoint.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <iterator>

#include "budgets.hpp"
#include "folder.hpp"
#include "support/errors.hpp"

namespace coinsolve {
namespace {

namespace fs = std::filesystem;
using Lists = std::vector<std::vector<uint64_t>>;

const Lists kLists{{1, 2, 3}, {}, {UINT64_MAX}};

Checkpoint open(const fs::path& path, const std::string& question = "why?") {
  Budget budget(test_limits());
  Checkpoint file(path);
  file.open(question, budget);
  return file;
}

void save(const fs::path& path, const Lists& lists) {
  open(path).save({lists.begin(), lists.end()});
}

Lists load(const fs::path& path) {
  Lists lists;
  open(path).read([&](Checkpoint::Record record) {
    lists.emplace_back(record.begin(), record.end());
    return true;
  });
  return lists;
}

std::string bytes_in(const fs::path& path) {
  std::ifstream in(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

}  // namespace

TEST_CASE("a checkpoint gives back the last records saved, to the same question only") {
  const TemporaryFolder folder;
  const fs::path path = folder.path / u8"\u00e9tat";
  CHECK(load(path).empty());
  save(path, {{7}});
  save(path, kLists);
  CHECK_THROWS_AS(open(path, "why not?"), InputError);
  CHECK(load(path) == kLists);
  for (const bool has_arrived : {false, true}) {
    REQUIRE(fs::exists(path));
    Checkpoint file = open(path);
    file.run([] {}, [] {});
    file.close(has_arrived);
  }
  CHECK(fs::is_empty(folder.path));
}

TEST_CASE("a checkpoint with any byte changed, lost or added is refused and left alone") {
  const TemporaryFolder folder;
  const fs::path path = folder.path / "saved";
  save(path, kLists);
  const std::string sound = bytes_in(path);
  std::vector<std::string> damaged{sound + '\0', sound + std::string(8, '\0')};
  for (size_t at = 0; at < sound.size(); ++at) {
    damaged.push_back(sound.substr(0, at));
    damaged.emplace_back(sound)[at] ^= 1;
  }
  for (const std::string& bytes : damaged) {
    std::ofstream(path, std::ios::binary) << bytes;
    CHECK_THROWS_AS(load(path), InputError);
    CHECK(bytes_in(path) == bytes);
  }
}

TEST_CASE("a path that cannot be written is refused at once") {
  const TemporaryFolder folder;
  CHECK_THROWS_AS(load(folder.path / "missing" / "saved"), InputError);
  CHECK_THROWS_AS(load(folder.path), InputError);
}

TEST_CASE("appended records count once they are committed") {
  const TemporaryFolder folder;
  const fs::path path = folder.path / "saved";
  save(path, {kLists[0]});
  open(path).append(std::vector<uint64_t>(100, 9));
  CHECK(load(path) == Lists{kLists[0]});
  {
    Checkpoint checkpoint = open(path);
    checkpoint.append(kLists[1]);
    checkpoint.append(kLists[2]);
    checkpoint.commit();
  }
  CHECK(load(path) == kLists);
}

TEST_CASE("two searches never share a checkpoint") {
  const TemporaryFolder folder;
  Checkpoint first = open(folder.path / "saved");
  CHECK_THROWS_AS(open(folder.path / "saved"), InputError);
  first.save({});
  CHECK_THROWS_AS(open(folder.path / "saved"), InputError);
}

}  // namespace coinsolve
