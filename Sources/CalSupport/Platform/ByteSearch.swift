import CPlatform
import Foundation

extension UnsafeRawBufferPointer {
    package func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
        guard count == other.count else { return false }
        guard let base = baseAddress, let otherBase = other.baseAddress else { return true }
        return memcmp(base, otherBase, count) == 0
    }

    /// Whether `needle` stands anywhere. Where it seldom does, this is quicker than ``firstOffset(of:)``.
    package func holds(_ needle: UnsafeRawBufferPointer) -> Bool {
        guard !needle.isEmpty else { return true }

        let placeCount = count - needle.count + 1
        let stretchLength = Swift.max(512, needle.count)
        for start in stride(from: 0, to: placeCount, by: stretchLength) {
            let end = Swift.min(start + stretchLength, placeCount) + needle.count - 1
            let stretch = UnsafeRawBufferPointer(rebasing: self[start..<end])
            if stretch.hasEndsAndMiddle(of: needle), stretch.firstOffset(of: needle) != nil {
                return true
            }
        }
        return false
    }

    /// The loop has no branches, so the compiler takes many bytes at a time.
    private func hasEndsAndMiddle(of needle: UnsafeRawBufferPointer) -> Bool {
        let middle = needle.count / 2
        let last = needle.count - 1
        let firstByte = needle[0]
        let middleByte = needle[middle]
        let lastByte = needle[last]

        var leastDifference = UInt8.max
        for place in 0..<(count - last) {
            let difference =
                (self[place] ^ firstByte) | (self[place &+ middle] ^ middleByte) | (self[place &+ last] ^ lastByte)
            leastDifference = Swift.min(leastDifference, difference)
        }
        return leastDifference == 0
    }

    /// Where `needle` first stands. The C library's search is linear and several times faster than Swift's.
    package func firstOffset(of needle: UnsafeRawBufferPointer) -> Int? {
        guard let pattern = needle.baseAddress, !needle.isEmpty else { return 0 }
        guard let base = baseAddress, let match = memmem(base, count, pattern, needle.count) else { return nil }
        return UnsafeRawPointer(match) - base
    }
}
