#pragma once

#include <string>
#include <string_view>

#include "console.hpp"
#include "stopwatch.hpp"

namespace cullis::app {

/// The last thing that the viewer had to tell, which shows for a while. All is said on standard error too.
class Notice {
public:
    void tell(std::string_view text) {
        say(text);
        text_ = text;
        since_told_ = {};
    }

    /// Empty when there is nothing to show.
    const std::string& text() const { return text_; }

    /// Drops the text if it has had its time, and gives whether it did.
    bool expire() {
        const bool is_due = !text_.empty() && since_told_.elapsed_ms() > shown_ms;
        if (is_due) text_.clear();
        return is_due;
    }

private:
    static constexpr double shown_ms = 8000;

    std::string text_;
    Stopwatch since_told_;
};

}  // namespace cullis::app
