#include "output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <format>
#include <system_error>

#include "input_error.hpp"
#include "stop_signals.hpp"

namespace cullis::app {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view cause) {
    refuse("cannot write {}: {}", path.string(), cause);
}

void check(bool succeeded, const fs::path& path) {
    if (!succeeded) fail(path, std::generic_category().message(errno));
}

}  // namespace

bool is_written_directly(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
    if (std::error_code ignored; fs::is_directory(path_, ignored)) fail(path_, "it is a folder");
    if (is_written_directly(path_)) {
        file_.reset(std::fopen(path_.c_str(), "wb"));
        check(file_ != nullptr, path_);
        return;
    }
    static std::atomic<uint64_t> files_made = 0;
    std::error_code error;
    target_ = fs::weakly_canonical(path_, error);
    if (error) fail(path_, error.message());
    // Renaming asks only the folder's leave, and would replace a file that is protected.
    struct stat older{};
    const bool replaces = stat(target_.c_str(), &older) == 0;
    check(replaces ? access(target_.c_str(), W_OK) == 0 : errno == ENOENT, path_);
    partial_ = target_.parent_path() / std::format(".cullis-{}-{}.partial", getpid(), files_made++);
    const auto delay = delay_stop_signals();
    file_.reset(std::fopen(partial_.c_str(), "wbx"));
    check(file_ != nullptr, path_);
    remove_on_stop_signal(partial_);
    if (replaces) fchmod(fileno(file_.get()), older.st_mode & ACCESSPERMS);  // some file systems have no modes
}

OutputFile::~OutputFile() {
    if (partial_.empty()) return;
    std::remove(partial_.c_str());
    forget_on_stop_signal(partial_);
}

void OutputFile::write(std::span<const std::byte> bytes) {
    check(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size(), path_);
}

void OutputFile::close() {
    if (file_) check(std::fclose(file_.release()) == 0, path_);
}

void OutputFile::commit() {
    close();
    const auto delay = delay_stop_signals();
    take_name();
}

bool OutputFile::commit_if_new() {
    close();
    const auto delay = delay_stop_signals();
    // Unlike a rename that does not replace, this works on every file system.
    if (const std::unique_ptr<std::FILE, Close> claim(std::fopen(path_.c_str(), "wbx")); !claim) {
        check(errno == EEXIST, path_);
        return false;
    }
    take_name();
    return true;
}

void OutputFile::commit_together(std::list<OutputFile>& files) {
    for (OutputFile& file : files) file.close();
    const auto delay = delay_stop_signals();
    for (OutputFile& file : files) file.take_name();
}

void OutputFile::take_name() {
    if (partial_.empty()) return;
    check(std::rename(partial_.c_str(), target_.c_str()) == 0, path_);
    forget_on_stop_signal(partial_);
    partial_.clear();
}

void write_file(const fs::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

void check_output_path(const fs::path& path, const fs::path& scene) {
    if (std::error_code ignored; fs::equivalent(path, scene, ignored)) fail(path, "it is the scene's own file");
    if (!is_written_directly(path)) const OutputFile trial(path);
}

}  // namespace cullis::app
