// For a host that reports errors by exceptions. The library itself does not include this file.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "cullis/cull/error.hpp"

namespace cullis::cull {

/// An Error other than `ok`, with `describe`'s line as its message.
class Failure : public std::runtime_error {
public:
    explicit Failure(Error error) : std::runtime_error(std::string(describe(error))), error_(error) {}

    Error error() const { return error_; }

private:
    Error error_;
};

/// Throws a Failure unless the call succeeded.
inline void or_throw(Error error) {
    if (error != Error::ok) throw Failure(error);
}

/// Gives the call's value, or throws a Failure.
template <typename Value>
Value or_throw(Result<Value> result) {
    or_throw(result.error());
    return std::move(*result);
}

}  // namespace cullis::cull
