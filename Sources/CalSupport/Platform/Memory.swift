import Foundation

/// An array that cannot grow ends the process, so whoever is about to need much memory asks first.
package enum Memory {
    /// Less than this is taken for granted.
    private static let smallAmount: Int = 1 << 24

    /// Whether the system would give the process so many more bytes.
    package static func hasRoom(for byteCount: Int) -> Bool {
        guard byteCount > smallAmount else { return true }

        let length = byteCount + smallAmount
        let block = mmap(nil, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
        guard block != MAP_FAILED else { return false }
        munmap(block, length)
        return true
    }
}
