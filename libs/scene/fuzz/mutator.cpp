// Most of libFuzzer's own changes to a file only break its JSON. Two of every three here leave the JSON sound.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

/// The edges of types and limits, and glTF's component types.
constexpr auto notable_numbers = std::to_array<std::string_view>(
    {"-1",    "0.5",        "1e-40",      "3e38",       "-1e300",           "255",  "256",  "65535",
     "65536", "2147483648", "4294967295", "4294967296", "9007199254740992", "5120", "5121", "5122",
     "5123",  "5125",       "5126",       "null"});

/// Most numbers in a file are small indices and counts.
constexpr size_t small_number_count = 16;

void replace_number(std::string& input, size_t text_size, std::minstd_rand& random) {
    constexpr std::string_view characters = "0123456789.-e";
    const size_t digit = input.find_first_of("0123456789", random() % text_size);
    if (digit >= text_size) return;
    const size_t start = input.find_last_not_of(characters, digit) + 1;
    const size_t end = std::min(input.find_first_not_of(characters, digit), text_size);
    input.replace(start, end - start,
                  random() % 2 == 0 ? std::to_string(random() % small_number_count)
                                    : std::string(notable_numbers[random() % notable_numbers.size()]));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
    std::minstd_rand random(seed);
    std::string input(reinterpret_cast<const char*>(data), size);
    const size_t text_size = input.find('\0');
    const auto choice = random() % 3;
    if (choice == 0 || !input.starts_with('{') || text_size >= size - 1) return LLVMFuzzerMutate(data, size, max_size);
    if (choice == 1) {
        const size_t binary_size = size - text_size - 1;
        LLVMFuzzerMutate(data + text_size + 1, binary_size, binary_size);  // The buffer keeps its declared length.
        return size;
    }
    replace_number(input, text_size, random);
    return input.copy(reinterpret_cast<char*>(data), max_size);
}
