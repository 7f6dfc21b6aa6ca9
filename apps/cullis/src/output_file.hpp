#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <list>
#include <memory>
#include <span>
#include <string_view>

namespace cullis::app {

/// A file that appears under its name only once it is whole. Until then, an older file of that name is untouched;
/// it must be writable, and passes on its permissions. A pipe or a device is written directly. Failures throw input
/// errors that name the file. Neither a failure nor a signal to stop leaves a part of it behind.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    /// Ends the writing, which is where a full disk may show.
    void close();
    /// Closes the file and gives it its name.
    void commit();
    /// The same, unless something has that name by now. Gives whether it did.
    bool commit_if_new();
    /// As `commit` for several, such that a signal to stop finds either all of them named or none.
    static void commit_together(std::list<OutputFile>& files);

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    void take_name();

    std::filesystem::path path_;
    /// `path_` with its links followed, and the file that is to replace it. Both are empty when writing directly.
    std::filesystem::path target_;
    std::filesystem::path partial_;
    std::unique_ptr<std::FILE, Close> file_;
};

/// Writes a whole file at once.
void write_file(const std::filesystem::path& path, std::string_view text);

/// Whether it is a pipe or a device.
bool is_written_directly(const std::filesystem::path& path);

/// Throws now, before any long work, if `path` could not be written or is the scene's own file.
void check_output_path(const std::filesystem::path& path, const std::filesystem::path& scene);

}  // namespace cullis::app
