// Who owns each address.
#pragma once

#include <cstddef>

namespace basalt::emulator {

// Ends the process unless all the bytes lie in one allocation of `device`.
void require_on_device(const char* what, const void* start, std::size_t bytes, int device);

// Opens one device's memory to this thread. On processors with protection keys, every other access
// to device memory is a segmentation fault: by the host, or by a kernel on another device.
class DeviceAccess {
 public:
  explicit DeviceAccess(int device);
  ~DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;

 private:
  int key_;
};

}  // namespace basalt::emulator
