extension UInt8 {
    @inlinable package static var tab: UInt8 { 9 }
    @inlinable package static var lineFeed: UInt8 { 10 }
    @inlinable package static var carriageReturn: UInt8 { 13 }
    @inlinable package static var space: UInt8 { 32 }

    @inlinable package var isDigit: Bool { self &- 48 < 10 }
    @inlinable package var isLetter: Bool { (self | 32) &- 97 < 26 }
    @inlinable package var isBlank: Bool { self == .space || self == .tab }
    @inlinable package var isLineEnd: Bool { self == .lineFeed || self == .carriageReturn }
    @inlinable package var isUTF8Continuation: Bool { self & 0xC0 == 0x80 }
    @inlinable package var uppercased: UInt8 { self &- 97 < 26 ? self &- 32 : self }
    @inlinable package var lowercased: UInt8 { self &- 65 < 26 ? self &+ 32 : self }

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
        utf8.first?.isBlank == true || utf8.last?.isBlank == true ? String(utf8: utf8.trimmed) : self
    }

    /// ASCII letters in upper case. Keywords need no more, and it is much cheaper than `uppercased()`.
    package var asciiUppercased: String {
        containsByte { $0.uppercased != $0 } ? String(utf8: utf8.map(\.uppercased)) : self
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
        var (first, second) = (self, other)
        return first.withUTF8 { bytes in second.withUTF8 { bytes.lexicographicallyPrecedes($0) } }
    }

    /// In quotes and cut to a length that suits a message.
    package var quoted: String {
        let head = unicodeScalars.prefix(60)
        return "\"\(String(head))\(head.endIndex < unicodeScalars.endIndex ? "…" : "")\""
    }
}

extension [String] {
    /// "a, b and c".
    package func listed(_ conjunction: String = "and") -> String {
        guard count > 1, let last else { return joined() }
        return "\(dropLast().joined(separator: ", ")) \(conjunction) \(last)"
    }
}
