import CPlatform
import Foundation

extension UnsafeRawBufferPointer {
    package func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
        guard count == other.count else { return false }
        guard let base = baseAddress, let otherBase = other.baseAddress else { return true }
        return memcmp(base, otherBase, count) == 0
    }

    /// Where `needle` first stands. The C library's search is linear and several times faster than Swift's.
    package func firstOffset(of needle: UnsafeRawBufferPointer) -> Int? {
        guard let pattern = needle.baseAddress, !needle.isEmpty else { return 0 }
        guard let base = baseAddress, let match = memmem(base, count, pattern, needle.count) else { return nil }
        return UnsafeRawPointer(match) - base
    }
}
