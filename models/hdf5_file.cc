#include "models/hdf5_file.h"

#include <fmt/ranges.h>
#include <hdf5.h>
#include <highfive/highfive.hpp>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/error.h"
#include "core/text.h"
#include "models/half.h"
#include "models/publish.h"

namespace tablut {
namespace {

HighFive::FileAccessProps access_properties() {
  HighFive::FileAccessProps properties;
  // The 1.10 format is the oldest in which every piece of metadata has a checksum.
  properties.add(HighFive::FileVersionBounds(H5F_LIBVER_V110, H5F_LIBVER_V110));
  // A published file never changes, and many network file systems have no locks.
  H5Pset_file_locking(properties.getId(), false, true);
  return properties;
}

/// IEEE half precision, spelt out because HDF5 has a name for it only from 1.14.4 on.
struct HalfType : HighFive::DataType {
  HalfType() {
    _hid = H5Tcopy(H5T_IEEE_F32LE);
    H5Tset_fields(_hid, /*spos=*/15, /*epos=*/10, /*esize=*/5, /*mpos=*/0, /*msize=*/10);
    H5Tset_size(_hid, 2);
    H5Tset_ebias(_hid, 15);
  }
};

template <typename T>
HighFive::DataType type_of() {
  if constexpr (std::is_same_v<T, Half>) {
    return HalfType();
  } else {
    return HighFive::create_datatype<T>();
  }
}

HighFive::File open_file(const Hdf5Source& source) {
  const std::filesystem::path& path = source.path;
  const HighFive::FileAccessProps properties = access_properties();
  if (!source.bytes.empty()) {
    H5Pset_fapl_core(properties.getId(), /*increment=*/1, /*backing_store=*/false);
    // HDF5 copies the bytes, and wants a name that no real file has.
    H5Pset_file_image(properties.getId(), const_cast<char*>(source.bytes.data()),
                      source.bytes.size());
    return HighFive::File("/dev/null/image", HighFive::File::ReadOnly, properties);
  }
  if (access(path.c_str(), R_OK) != 0)
    throw InputError("{}", std::generic_category().message(errno));
  if (!std::filesystem::is_regular_file(path) || H5Fis_accessible(path.c_str(), H5P_DEFAULT) == 0)
    throw InputError("not an HDF5 file");
  return HighFive::File(path.string(), HighFive::File::ReadOnly, properties);
}

void open_hdf5(const Hdf5Source& source, const std::function<void(const Hdf5Reader&)>& read) {
  const HighFive::SilenceHDF5 silence;
  naming_source(source.path.string(), [&] {
    try {
      const HighFive::File file = open_file(source);
      if (!file.hasAttribute("format")) throw InputError("an HDF5 file, but not one of Tablut's");
      read(Hdf5Reader(file));
    } catch (const HighFive::Exception& error) {
      const HighFive::Exception* cause = &error;
      while (cause->nextException() != nullptr) cause = cause->nextException();
      throw InputError("damaged or truncated HDF5 file: {}", cause->what());
    }
  });
}

}  // namespace

template <typename T>
void Hdf5Writer::attribute(const std::string& name, const T& value) {
  if constexpr (std::is_same_v<T, std::string>) {
    // Strings of variable length would go to a heap that has no checksum.
    const HighFive::FixedLengthStringType type(
        value.size() + 1, HighFive::StringPadding::NullTerminated, HighFive::CharacterSet::Utf8);
    file_.createAttribute(name, HighFive::DataSpace::Scalar(), type).write(value);
  } else {
    file_.createAttribute(name, value);
  }
}

template <typename T>
void Hdf5Writer::dataset(const std::string& path, const std::vector<T>& values,
                         const Shape& shape) {
  HighFive::DataSetCreateProps properties;
  if (!values.empty()) {
    constexpr std::size_t kChunkValues = 1 << 18;
    std::vector<hsize_t> chunk(shape.begin(), shape.end());
    chunk[0] = std::clamp<std::size_t>(kChunkValues * shape[0] / values.size(), 1, shape[0]);
    properties.add(HighFive::Chunking(chunk));
    properties.add(HighFive::Shuffle());
    properties.add(HighFive::Deflate(1));
    H5Pset_fletcher32(properties.getId());
  }
  auto dataset = file_.createDataSet(path, HighFive::DataSpace(shape), type_of<T>(), properties);
  if (!values.empty()) dataset.write_raw(values.data(), type_of<T>());
}

template <typename T>
T Hdf5Reader::attribute(const std::string& name) const {
  if (!file_.hasAttribute(name)) throw InputError("the attribute '{}' is missing", name);
  return file_.getAttribute(name).read<T>();
}

std::int64_t Hdf5Reader::count(const std::string& name, std::int64_t most) const {
  const auto value = attribute<std::int64_t>(name);
  if (value < 0 || value > most)
    throw InputError("'{}' is {}, not from 0 to {}", name, value, most);
  return value;
}

bool Hdf5Reader::has(const std::string& path) const {
  std::string walked;
  return std::ranges::all_of(split(path, "/"), [&](std::string_view name) {
    walked += fmt::format("/{}", name);
    if (H5Lexists(file_.getId(), walked.c_str(), H5P_DEFAULT) == 0) return false;
    if (file_.getLinkType(walked) != HighFive::LinkType::Hard) {
      throw InputError("'{}' is a link to somewhere else", walked);
    }
    return true;
  });
}

template <typename T>
std::vector<T> Hdf5Reader::dataset(const std::string& path, const Shape& shape) const {
  if (!has(path)) throw InputError("the dataset '{}' is missing", path);
  const HighFive::DataSet dataset = file_.getDataSet(path);
  if (dataset.getDimensions() != shape) {
    throw InputError("the dataset '{}' has the shape {}, not {}", path, dataset.getDimensions(),
                     shape);
  }
  std::vector<T> values(dataset.getElementCount());
  if (!values.empty()) dataset.read_raw(values.data(), type_of<T>());
  return values;
}

#define TABLUT_ATTRIBUTE_TYPE(T)                                     \
  template void Hdf5Writer::attribute(const std::string&, const T&); \
  template T Hdf5Reader::attribute(const std::string&) const
TABLUT_ATTRIBUTE_TYPE(std::int64_t);
TABLUT_ATTRIBUTE_TYPE(double);
TABLUT_ATTRIBUTE_TYPE(std::string);

#define TABLUT_DATASET_TYPE(T)                                                                \
  template void Hdf5Writer::dataset(const std::string&, const std::vector<T>&, const Shape&); \
  template std::vector<T> Hdf5Reader::dataset(const std::string&, const Shape&) const
template void Hdf5Writer::dataset(const std::string&, const std::vector<Half>&, const Shape&);
TABLUT_DATASET_TYPE(float);
TABLUT_DATASET_TYPE(std::uint8_t);
TABLUT_DATASET_TYPE(std::uint16_t);
TABLUT_DATASET_TYPE(std::uint32_t);
TABLUT_DATASET_TYPE(std::uint64_t);

void write_hdf5(const std::filesystem::path& path, FileFormat format,
                const std::function<void(Hdf5Writer&)>& write) {
  const HighFive::SilenceHDF5 silence;
  publish_file(path, [&](const std::filesystem::path& unfinished) {
    HighFive::File file(unfinished.string(), HighFive::File::Truncate, access_properties());
    Hdf5Writer writer(file);
    writer.attribute("format", std::string(format.name));
    writer.attribute("format_version", format.version);
    write(writer);
    // Closing cannot report an error; this can.
    file.flush();
  });
}

void read_hdf5(const Hdf5Source& source, FileFormat format,
               const std::function<void(const Hdf5Reader&)>& read) {
  open_hdf5(source, [&](const Hdf5Reader& reader) {
    if (const auto name = reader.attribute<std::string>("format"); name != format.name) {
      throw InputError("its format is {}, not '{}'", excerpt(name), format.name);
    }
    if (const auto version = reader.attribute<std::int64_t>("format_version");
        version < 1 || version > format.version) {
      throw InputError("its format version is {}, and this program reads up to version {}", version,
                       format.version);
    }
    read(reader);
  });
}

std::string format_of(const std::filesystem::path& path) {
  std::string format;
  open_hdf5({path},
            [&](const Hdf5Reader& reader) { format = reader.attribute<std::string>("format"); });
  return format;
}

}  // namespace tablut
