import CalSupport
import Foundation

/// Bytes that are lent for the length of a call. Lines are read through these, so that no `String` is made in vain.
typealias ByteView = UnsafeBufferPointer<UInt8>

extension UnsafeBufferPointer<UInt8> {
    /// A part of the bytes, indexed from 0.
    @inline(__always)
    func view(_ range: some RangeExpression<Int>) -> ByteView {
        ByteView(rebasing: self[range])
    }

    /// Whether the bytes are these letters, in any case.
    @inline(__always)
    func spells(_ upperCaseText: String) -> Bool {
        count == upperCaseText.utf8.count && upperCaseText.withBytes { elementsEqual($0) { $0.uppercased == $1 } }
    }

    func contains(text: String) -> Bool {
        text.withBytes { UnsafeRawBufferPointer(self).firstOffset(of: UnsafeRawBufferPointer($0)) != nil }
    }

    var checksum: UInt64 {
        var hash = StableHash()
        hash.add(UnsafeRawBufferPointer(self))
        return hash.value
    }

    /// Below 0 if the bytes sort before `other`, and 0 if they are the same.
    func order(beside other: ByteView) -> Int {
        guard let ours = baseAddress, let theirs = other.baseAddress else { return count - other.count }
        let difference = memcmp(ours, theirs, Swift.min(count, other.count))
        guard difference == 0 else { return Int(difference) }
        return count - other.count
    }

    /// Where the line that goes on at `start` ends, and whether it is ASCII that far.
    @inline(__always)
    func lineEnd(from start: Int) -> (index: Int, isASCII: Bool) {
        let raw = UnsafeRawBufferPointer(self)
        var index = start
        var allBits: UInt64 = 0

        while index < count {
            // Eight bytes are passed at once, unless one of them is as low as a line end.
            if index + 8 <= count {
                let word = raw.loadUnaligned(fromByteOffset: index, as: UInt64.self).littleEndian
                let passedCount = word.countOfBytes(beforeOneBelow: .carriageReturn + 1)
                allBits |= word & ~(.max << (8 * passedCount))
                index += passedCount
                guard passedCount < 8 else { continue }
            }

            guard !self[index].isLineEnd else { break }
            allBits |= UInt64(self[index])
            index += 1
        }
        return (index, allBits & .inEachByte(0x80) == 0)
    }
}

extension UInt64 {
    @inline(__always)
    fileprivate static func inEachByte(_ byte: UInt8) -> UInt64 {
        0x0101_0101_0101_0101 &* UInt64(byte)
    }

    /// Counts from the lowest byte. Subtracting `limit` sets a top bit that was clear only in a byte below it.
    @inline(__always)
    fileprivate func countOfBytes(beforeOneBelow limit: UInt8) -> Int {
        let marks = (self &- .inEachByte(limit)) & ~self & .inEachByte(0x80)
        return marks.trailingZeroBitCount / 8
    }
}

extension [UInt8] {
    func contains(bytes wanted: [UInt8]) -> Bool {
        withUnsafeBytes { text in
            wanted.withUnsafeBytes { text.firstOffset(of: $0) != nil }
        }
    }
}

extension String {
    /// Lends the UTF-8, which is several times faster to walk than the `utf8` view.
    @inline(__always)
    func withBytes<Result>(_ body: (ByteView) -> Result) -> Result {
        var text = self
        return text.withUTF8(body)
    }

    /// `==` would take different spellings of one accent for the same.
    func hasSameBytes(as other: String) -> Bool {
        withBytes { ours in other.withBytes { ours.order(beside: $0) == 0 } }
    }
}
