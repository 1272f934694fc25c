extension UInt8 {
    @inlinable package static var tab: UInt8 { 9 }
    @inlinable package static var lineFeed: UInt8 { 10 }
    @inlinable package static var carriageReturn: UInt8 { 13 }
    @inlinable package static var space: UInt8 { 32 }

    /// The one bit in which an upper-case letter differs from its lower case.
    @inlinable static var caseBit: UInt8 { 0x20 }

    @inlinable package var isDigit: Bool { isAmong(10, from: "0") }
    @inlinable package var isLetter: Bool { (self | .caseBit).isAmong(26, from: "a") }
    @inlinable package var isBlank: Bool { self == .space || self == .tab }
    @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    @inlinable package var isUTF8Continuation: Bool { self & 0b1100_0000 == 0b1000_0000 }

    @inlinable package var uppercased: UInt8 {
        guard isAmong(26, from: "a") else { return self }
        return self ^ .caseBit
    }

    @inlinable package var lowercased: UInt8 {
        guard isAmong(26, from: "A") else { return self }
        return self ^ .caseBit
    }

    /// One comparison is enough, because a byte below `first` wraps round to a large number.
    @inlinable func isAmong(_ count: UInt8, from first: Unicode.Scalar) -> Bool {
        self &- UInt8(ascii: first) < count
    }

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

    /// ASCII letters in upper case. Keywords need no more, and it is much cheaper than `uppercased()`.
    package var asciiUppercased: String {
        guard containsByte(where: { $0.uppercased != $0 }) else { return self }
        return String(utf8: utf8.map(\.uppercased))
    }

    /// ASCII letters in lower case.
    package var asciiLowercased: String {
        var text = self
        return text.withUTF8 { bytes in
            String(unsafeUninitializedCapacity: bytes.count) {
                $0.initialize(fromContentsOf: bytes.lazy.map(\.lowercased))
            }
        }
    }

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
        var first = self
        var second = other
        return first.withUTF8 { firstBytes in
            second.withUTF8 { secondBytes in firstBytes.lexicographicallyPrecedes(secondBytes) }
        }
    }
}

extension [UInt8] {
    /// Quicker than appending the `utf8` view.
    @inlinable package mutating func append(utf8 text: String) {
        var text = text
        text.withUTF8 { append(contentsOf: $0) }
    }
}
