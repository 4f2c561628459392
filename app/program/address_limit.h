#pragma once

namespace escm::app {

/// Under `ulimit -v` or `-d`, leaves room for the work by using fewer threads. Throws Error if there is too
/// little to start.
void fitUnderAddressLimit();

}  // namespace escm::app
