#include "gltf/bytes.hpp"

#include <algorithm>
#include <fstream>

#include "gltf/json.hpp"
#include "gltf/refuse.hpp"
#include "parallel.hpp"

namespace cullis::scene::gltf {
namespace {

/// Most of a cached file's reading time goes to faulting in fresh pages, which cores can share.
constexpr size_t block_size = size_t{2} << 20;

size_t regular_file_size(const std::filesystem::path& path) {
    std::error_code error;
    const size_t size = std::filesystem::file_size(path, error);
    if (error) refuse(error == std::errc::not_supported ? "not a regular file" : error.message());
    return size;
}

}  // namespace

FileBytes::FileBytes(const std::filesystem::path& path)
    : size_(regular_file_size(path)), bytes_(unset_bytes(size_ + json_padding)) {
    std::fill_n(&bytes_[size_], json_padding, 0);
    parallel_for((size_ + block_size - 1) / block_size, [&](size_t block) {
        const size_t offset = block * block_size;
        std::ifstream file(path, std::ios::binary);
        file.seekg(static_cast<std::streamoff>(offset));
        file.read(&bytes_[offset], static_cast<std::streamsize>(std::min(block_size, size_ - offset)));
        if (!file) refuse("the file cannot be read");
    });
}

}  // namespace cullis::scene::gltf
