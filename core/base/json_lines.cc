#include "core/base/json_lines.h"

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <string>
#include <system_error>

#include "core/base/error.h"
#include "core/base/text.h"

namespace tablut {
namespace {

void drop_torn_line(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff size = file.tellg();
  std::streamoff whole = size;
  while (whole > 0 && file.seekg(whole - 1).peek() != '\n') --whole;
  if (whole < size) std::filesystem::resize_file(path, whole);
}

}  // namespace

void read_json_lines(const std::filesystem::path& path,
                     const std::function<void(const Json&)>& take) {
  std::ifstream file(path);
  int number = 0;
  for (std::string line; std::getline(file, line) && !file.eof();) {
    ++number;
    if (trimmed(line).empty()) continue;
    constexpr std::size_t kLongestLine = 16 << 10;
    try {
      if (line.size() > kLongestLine) throw std::length_error("longer than 16 KiB");
      take(Json::parse(line));
    } catch (const std::exception& error) {
      throw InputError("{}: line {} is damaged, so remove it: {}", path.string(), number,
                       excerpt(error.what()));
    }
  }
}

void append_json_line(const std::filesystem::path& path, const Json& value) {
  drop_torn_line(path);
  std::ofstream file(path, std::ios::app);
  if (!(file << value.dump() + '\n' << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace tablut
