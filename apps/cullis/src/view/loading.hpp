#pragma once

#include <atomic>
#include <future>
#include <memory>

#include "view/document.hpp"

namespace cullis::app {

/// Reads a scene on a thread of its own. Dropping it cancels what is left of the cooking.
class Loading {
public:
    explicit Loading(const PlayOptions& options);
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;
    ~Loading() { is_cancelled_ = true; }

    const std::string& name() const { return name_; }
    /// The share of the triangles that is cooked, which is 0 while the file is being read.
    float progress() const { return progress_; }
    bool finishes_within(std::chrono::milliseconds time) const;
    /// Waits for the document, and throws what reading threw. It is called once.
    std::unique_ptr<Document> take() { return document_.get(); }

private:
    std::unique_ptr<Document> load(const PlayOptions& options);

    std::string name_;
    std::atomic<float> progress_ = 0;
    std::atomic<bool> is_cancelled_ = false;
    std::future<std::unique_ptr<Document>> document_;
};

}  // namespace cullis::app
