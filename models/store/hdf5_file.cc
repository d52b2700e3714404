#include "models/store/hdf5_file.h"

#include <fmt/ranges.h>
#include <hdf5.h>
#include <highfive/highfive.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <numeric>
#include <set>
#include <system_error>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "models/store/half.h"

namespace tablut {
namespace {

constexpr std::size_t kChunkValues = 1 << 18;
/// A file in memory needs a name too.
constexpr const char* kNoRealFile = "/dev/null/image";

HighFive::FileAccessProps access_properties() {
  HighFive::FileAccessProps properties;
  // The 1.10 format is the oldest in which every piece of metadata has a checksum.
  properties.add(HighFive::FileVersionBounds(H5F_LIBVER_V110, H5F_LIBVER_V110));
  H5Pset_fapl_core(properties.getId(), /*increment=*/1, /*backing_store=*/false);
  return properties;
}

/// For a file in memory that HDF5 does not own. `owner` is handed to each callback.
H5FD_file_image_callbacks_t borrowed_image(void* owner) {
  H5FD_file_image_callbacks_t callbacks{};
  callbacks.image_free = [](void*, H5FD_file_image_op_t, void*) { return 0; };
  callbacks.udata_copy = [](void* same) { return same; };
  callbacks.udata_free = [](void*) { return 0; };
  callbacks.udata = owner;
  return callbacks;
}

/// `bytes` must outlive the file.
HighFive::FileAccessProps reading_from(std::string_view bytes) {
  HighFive::FileAccessProps properties = access_properties();
  void* const image = const_cast<char*>(bytes.data());
  H5FD_file_image_callbacks_t callbacks = borrowed_image(image);
  callbacks.image_malloc = [](std::size_t, H5FD_file_image_op_t, void* same) { return same; };
  callbacks.image_memcpy = [](void* same, const void*, std::size_t, H5FD_file_image_op_t, void*) {
    return same;
  };
  H5Pset_file_image_callbacks(properties.getId(), &callbacks);
  H5Pset_file_image(properties.getId(), image, bytes.size());
  return properties;
}

/// Once the file is closed, `bytes` are its content. H5Fget_file_image would be shorter, but before
/// HDF5 2.0 it spoils the checksum of this format's superblock.
HighFive::FileAccessProps writing_into(std::string& bytes) {
  HighFive::FileAccessProps properties = access_properties();
  H5FD_file_image_callbacks_t callbacks = borrowed_image(&bytes);
  callbacks.image_realloc = [](void*, std::size_t size, H5FD_file_image_op_t, void* text) -> void* {
    static_cast<std::string*>(text)->resize(size);
    return static_cast<std::string*>(text)->data();
  };
  H5Pset_file_image_callbacks(properties.getId(), &callbacks);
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

/// A fault that is no sign of damage.
class Unusable : public InputError {
 public:
  using InputError::InputError;
};

/// HDF5 never opens the file itself. Its locks would clash with those of h5py, and its errors do
/// not tell a file that cannot be opened from one that is damaged.
std::string bytes_of(const std::filesystem::path& path) {
  const auto unreadable = [] { return Unusable("{}", std::generic_category().message(errno)); };
  if (access(path.c_str(), R_OK) != 0) throw unreadable();
  if (!std::filesystem::is_regular_file(path)) throw Unusable("not an HDF5 file");
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) throw unreadable();
  const auto size = static_cast<std::size_t>(file.tellg());
  const auto first = [&](std::size_t count) {
    std::string bytes(std::min(count, size), '\0');
    if (!file.seekg(0).read(bytes.data(), std::ssize(bytes)))
      throw file.bad() ? unreadable() : Unusable("it changed while it was read");
    return bytes;
  };

  // The superblock has a signature, its own version, two sizes, and from version 3 on, flags.
  constexpr std::size_t kVersionAt = 8;
  constexpr std::size_t kFlagsAt = 11;
  const std::string start = first(kFlagsAt + 1);
  if (!start.starts_with(kHdf5Signature)) throw InputError("not an HDF5 file");
  if (start.size() > kFlagsAt && start[kVersionAt] == 3 && (start[kFlagsAt] & 1) != 0) {
    throw Unusable(
        "another program has it open for writing: close it there, or if that program has ended, "
        "run h5clear --status on it");
  }
  return first(size);
}

void open_hdf5(const Hdf5Source& source, const std::function<void(const Hdf5Reader&)>& read) {
  const HighFive::SilenceHDF5 silence;
  const std::string name = source.path;
  try {
    const std::string stored = source.bytes.empty() ? bytes_of(source.path) : "";
    const HighFive::File file(kNoRealFile, HighFive::File::ReadOnly,
                              reading_from(source.bytes.empty() ? stored : source.bytes));
    if (!file.hasAttribute("format")) throw InputError("an HDF5 file, but not one of Tablut's");
    read(Hdf5Reader(file));
  } catch (const HighFive::Exception& error) {
    const HighFive::Exception* cause = &error;
    while (cause->nextException() != nullptr) cause = cause->nextException();
    if (cause->getErrMajor() == H5E_RESOURCE) throw InputError("{}: {}", name, cause->what());
    throw DamagedFile("{}: damaged or truncated HDF5 file: {}", name, cause->what());
  } catch (const Unusable& error) {
    throw InputError("{}: {}", name, error.what());
  } catch (const InputError& error) {
    throw DamagedFile("{}: {}", name, error.what());
  }
}

/// Refuses a dataset that would have HDF5 open other files, load a plug-in, or allocate far more
/// than its values need.
void check_storage(const HighFive::DataSet& dataset, const std::string& path, std::size_t values) {
  const HighFive::DataSetCreateProps properties = dataset.getCreatePropertyList();
  const hid_t id = properties.getId();
  if (H5Pget_layout(id) == H5D_VIRTUAL || H5Pget_external_count(id) != 0)
    throw InputError("'{}' is a link to somewhere else", path);

  std::set<H5Z_filter_t> allowed{H5Z_FILTER_SHUFFLE, H5Z_FILTER_DEFLATE, H5Z_FILTER_FLETCHER32};
  for (int i = 0; i < H5Pget_nfilters(id); ++i) {
    if (allowed.erase(H5Pget_filter2(id, i, nullptr, nullptr, nullptr, 0, nullptr, nullptr)) == 0)
      throw InputError("'{}' has filters besides shuffle, deflate and a checksum", path);
  }

  std::array<hsize_t, H5S_MAX_RANK> chunk{};
  const int rank =
      H5Pget_layout(id) == H5D_CHUNKED ? H5Pget_chunk(id, H5S_MAX_RANK, chunk.data()) : 0;
  const double chunk_values =
      std::accumulate(chunk.begin(), chunk.begin() + std::max(rank, 0), 1.0, std::multiplies<>());
  if (dataset.getDataType().getSize() > sizeof(double) ||
      chunk_values > static_cast<double>(std::max(values, kChunkValues))) {
    throw InputError("'{}' declares huge values or chunks", path);
  }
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
void Hdf5Writer::dataset(const std::string& path, const std::vector<T>& values, const Shape& shape,
                         Packing packing) {
  HighFive::DataSetCreateProps properties;
  if (!values.empty()) {
    std::vector<hsize_t> chunk(shape.begin(), shape.end());
    chunk[0] = std::clamp<std::size_t>(kChunkValues * shape[0] / values.size(), 1, shape[0]);
    properties.add(HighFive::Chunking(chunk));
    if (packing == Packing::kCompressed) {
      properties.add(HighFive::Shuffle());
      properties.add(HighFive::Deflate(1));
    }
    H5Pset_fletcher32(properties.getId());
  }
  auto dataset = file_.createDataSet(path, HighFive::DataSpace(shape), type_of<T>(), properties);
  if (!values.empty()) dataset.write_raw(values.data(), type_of<T>());
}

template <typename T>
T Hdf5Reader::attribute(const std::string& name) const {
  if (!file_.hasAttribute(name)) throw InputError("the attribute '{}' is missing", name);
  const HighFive::Attribute attribute = file_.getAttribute(name);
  constexpr std::size_t kLargest = 64 << 10;
  if (attribute.getSpace().getElementCount() != 1 || attribute.getDataType().getSize() > kLargest)
    throw InputError("the attribute '{}' is not one value of at most 64 KiB", name);
  return attribute.read<T>();
}

bool Hdf5Reader::has_attribute(const std::string& name) const { return file_.hasAttribute(name); }

std::string Hdf5Reader::later_text(const std::string& name) const {
  return has_attribute(name) ? attribute<std::string>(name) : "";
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
  const std::size_t count = std::reduce(shape.begin(), shape.end(), 1UL, std::multiplies());
  check_storage(dataset, path, count);
  if (dataset.getDimensions() != shape) {
    throw InputError("the dataset '{}' has the shape {}, not {}", path, dataset.getDimensions(),
                     shape);
  }
  constexpr std::size_t kDeflateAtBest = 1032;
  bytes_read_ += count * dataset.getDataType().getSize();
  if (bytes_read_ > kDeflateAtBest * file_.getFileSize())
    throw InputError("'{}' declares more than the file can hold", path);
  if constexpr (std::is_same_v<T, float>) {
    // HDF5 would convert them bit by bit, which takes longer than a short search.
    if (count > 0 && dataset.getDataType() == HalfType()) {
      std::vector<Half> halves(count);
      dataset.read_raw(halves.data(), HalfType());
      return widened(halves);
    }
  }
  std::vector<T> values(count);
  if (!values.empty()) dataset.read_raw(values.data(), type_of<T>());
  return values;
}

#define TABLUT_ATTRIBUTE_TYPE(T)                                     \
  template void Hdf5Writer::attribute(const std::string&, const T&); \
  template T Hdf5Reader::attribute(const std::string&) const
TABLUT_ATTRIBUTE_TYPE(std::int64_t);
TABLUT_ATTRIBUTE_TYPE(double);
TABLUT_ATTRIBUTE_TYPE(std::string);

#define TABLUT_DATASET_TYPE(T)                                                               \
  template void Hdf5Writer::dataset(const std::string&, const std::vector<T>&, const Shape&, \
                                    Packing);                                                \
  template std::vector<T> Hdf5Reader::dataset(const std::string&, const Shape&) const
template void Hdf5Writer::dataset(const std::string&, const std::vector<Half>&, const Shape&,
                                  Packing);
TABLUT_DATASET_TYPE(float);
TABLUT_DATASET_TYPE(std::uint8_t);
TABLUT_DATASET_TYPE(std::uint16_t);
TABLUT_DATASET_TYPE(std::uint32_t);
TABLUT_DATASET_TYPE(std::uint64_t);

void write_hdf5(const std::filesystem::path& path, FileFormat format,
                const std::function<void(Hdf5Writer&)>& write, Existing existing) {
  const HighFive::SilenceHDF5 silence;
  // A write that fails, as on a full disk, crashes HDF5 later on. So it never sees the disk.
  std::string bytes;
  try {
    HighFive::File file(kNoRealFile, HighFive::File::Truncate, writing_into(bytes));
    Hdf5Writer writer(file);
    writer.attribute("format", std::string(format.name));
    writer.attribute("format_version", format.version);
    write(writer);
    // Closing cannot report an error; this can.
    file.flush();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
  publish_text(path, bytes, existing);
}

void read_hdf5(const Hdf5Source& source, FileFormat format,
               const std::function<void(const Hdf5Reader&)>& read) {
  open_hdf5(source, [&](const Hdf5Reader& reader) {
    if (const auto name = reader.attribute<std::string>("format"); name != format.name) {
      throw Unusable("its format is {}, not '{}'", excerpt(name), format.name);
    }
    if (const auto version = reader.attribute<std::int64_t>("format_version");
        version < 1 || version > format.version) {
      throw Unusable("its format version is {}, and this program reads up to version {}", version,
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
