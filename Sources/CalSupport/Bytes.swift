import CPlatform
import Foundation

// The syntax of iCalendar is ASCII, so its text is taken apart by bytes and not by `Character`s.

extension UInt8 {
    @inlinable package static var tab: UInt8 { 9 }
    @inlinable package static var lineFeed: UInt8 { 10 }
    @inlinable package static var carriageReturn: UInt8 { 13 }
    @inlinable package static var space: UInt8 { 32 }

    @inlinable package var isDigit: Bool { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(self) }
    @inlinable package var isLetter: Bool { isUppercase || isLowercase }
    @inlinable package var isBlank: Bool { self == .space || self == .tab }
    @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    @inlinable package var isUTF8Continuation: Bool { self & 0b1100_0000 == 0b1000_0000 }

    @inlinable package var uppercased: UInt8 { isLowercase ? self - 0x20 : self }
    @inlinable package var lowercased: UInt8 { isUppercase ? self + 0x20 : self }

    @inlinable var isUppercase: Bool { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(self) }
    @inlinable var isLowercase: Bool { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains(self) }

    /// Lets a `switch` over a byte have cases such as `";"`.
    @inlinable package static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool { pattern.value == byte }
    @inlinable package static func == (byte: UInt8, scalar: Unicode.Scalar) -> Bool { scalar.value == byte }
    @inlinable package static func != (byte: UInt8, scalar: Unicode.Scalar) -> Bool { scalar.value != byte }
}

extension BidirectionalCollection<UInt8> {
    /// Without spaces and tabs at either end.
    @inlinable package var trimmed: SubSequence {
        guard let first = firstIndex(where: { !$0.isBlank }), let last = lastIndex(where: { !$0.isBlank }) else {
            return self[endIndex...]
        }
        return self[first...last]
    }
}

extension String {
    @inlinable package init(utf8 bytes: some Collection<UInt8>) {
        self.init(decoding: bytes, as: UTF8.self)
    }

    /// Without spaces and tabs at either end.
    package var trimmed: String {
        guard utf8.first?.isBlank == true || utf8.last?.isBlank == true else { return self }
        return String(utf8: utf8.trimmed)
    }

    /// With only the ASCII letters changed, so that no other letter, such as `ſ`, can come to spell a keyword.
    package var asciiUppercased: String {
        containsByte(where: \.isLowercase) ? String(utf8: utf8.map(\.uppercased)) : self
    }

    /// With only the ASCII letters changed.
    package var asciiLowercased: String { String(utf8: utf8.map(\.lowercased)) }

    /// Several times faster than asking the `utf8` view, which goes from index to index.
    @inlinable package func containsByte(where test: (UInt8) -> Bool) -> Bool {
        var text = self
        return text.withUTF8 { $0.contains(where: test) }
    }

    /// Splits at a byte, so that a combining mark after the separator cannot hide it.
    package func fields(separatedBy separator: Unicode.Scalar) -> [String] {
        utf8.split(omittingEmptySubsequences: false) { $0 == separator }.map { String(utf8: $0) }
    }

    /// Compares bytes, as SQLite does. `<` would treat different spellings of one accent as equal.
    package func precedesBytewise(_ other: String) -> Bool {
        var (first, second) = (self, other)
        return first.withUTF8 { bytes in second.withUTF8 { bytes.lexicographicallyPrecedes($0) } }
    }
}

extension [UInt8] {
    /// Quicker than appending the `utf8` view.
    @inlinable package mutating func append(utf8 text: String) {
        var text = text
        text.withUTF8 { append(contentsOf: $0) }
    }
}

extension UnsafeRawBufferPointer {
    /// Where `needle` first stands. The C library's search is linear and several times faster than Swift's.
    package func firstOffset(of needle: UnsafeRawBufferPointer) -> Int? {
        guard let pattern = needle.baseAddress, !needle.isEmpty else { return 0 }
        guard let base = baseAddress, let match = memmem(base, count, pattern, needle.count) else { return nil }
        return UnsafeRawPointer(match) - base
    }
}
