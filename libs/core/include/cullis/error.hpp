#pragma once

#include <stdexcept>
#include <string>

namespace cullis {

/// The one error type that every layer above `cull` throws. `what()` is one line that names the cause.
class Error : public std::runtime_error {
public:
    enum class Kind {
        input,     ///< A file or a value from outside is missing, damaged or past a stated limit.
        contract,  ///< The calling program broke a rule of the interface, such as using a stale handle.
        device,    ///< There is no usable device, or it failed or ran out of memory.
    };

    Error(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    Kind kind() const noexcept { return kind_; }

private:
    Kind kind_;
};

}  // namespace cullis
