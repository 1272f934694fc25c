import CPlatform

extension UnsafeRawBufferPointer {
    /// Where `needle` first stands. The C library's search is linear and several times faster than Swift's.
    package func firstOffset(of needle: UnsafeRawBufferPointer) -> Int? {
        guard let pattern = needle.baseAddress, !needle.isEmpty else { return 0 }
        guard let base = baseAddress, let match = memmem(base, count, pattern, needle.count) else { return nil }
        return UnsafeRawPointer(match) - base
    }
}
