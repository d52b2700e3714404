#include "training/data/tensorboard.h"

#include <boost/crc.hpp>

#include <array>
#include <bit>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include "core/base/json.h"
#include "core/base/publish.h"
#include "models/exchange/bytes.h"

namespace tablut {
namespace {

// The library of Protocol Buffers would slow the start of every command, and an event needs only
// these few of its fields.

std::string varint(std::uint64_t number) {
  std::string bytes;
  for (; number > 0x7f; number >>= 7) bytes += static_cast<char>(number | 0x80);
  return bytes + static_cast<char>(number);
}

template <typename Number>
std::string bytes_of(Number number) {
  return std::string(little_endian_bytes<Number>(std::array{number}));
}

std::string field(int number, std::uint64_t value) { return varint(number << 3) + varint(value); }
std::string field(int number, double value) { return varint(number << 3 | 1) + bytes_of(value); }
std::string field(int number, float value) { return varint(number << 3 | 5) + bytes_of(value); }
std::string field(int number, const std::string& bytes) {
  return varint(number << 3 | 2) + varint(bytes.size()) + bytes;
}

/// The bytes, and then their CRC-32C as TensorFlow masks it.
std::string checked(const std::string& bytes) {
  boost::crc_optimal<32, 0x1edc6f41, ~0U, ~0U, true, true> crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return bytes + bytes_of<std::uint32_t>(std::rotr<std::uint32_t>(crc.checksum(), 15) + 0xa282ead8);
}

std::string record_of(const std::string& event) {
  return checked(bytes_of<std::uint64_t>(event.size())) + checked(event);
}

/// A scalar for each number of the report's line in `metrics.jsonl`.
std::string record_of(const TrainingReport& report) {
  std::string summary;
  const Json numbers = Json(report).flatten();
  for (const auto& [path, value] : numbers.items()) {
    if (value.is_number() && path != "/steps")
      summary += field(1, field(1, path.substr(1)) + field(2, value.get<float>()));
  }
  return record_of(field(1, report.seconds) + field(2, static_cast<std::uint64_t>(report.steps)) +
                   field(5, summary));
}

}  // namespace

void write_events(const std::filesystem::path& path, std::span<const TrainingReport> reports) {
  std::string bytes = record_of(field(3, std::string("brain.Event:2")));
  for (const TrainingReport& report : reports) bytes += record_of(report);
  publish_text(path, bytes, Existing::kReplace);
}

void append_event(const std::filesystem::path& path, const TrainingReport& report) {
  std::ofstream file(path, std::ios::app | std::ios::binary);
  if (!(file << record_of(report) << std::flush))
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace tablut
