import CalSupport

extension Collection<UInt8> {
    /// The length of the UTF-8 byte-order mark that the bytes start with, or 0.
    package var lengthOfByteOrderMark: Int {
        first == 0xEF && starts(with: "\u{FEFF}".utf8) ? 3 : 0
    }

    /// CRLF counts once.
    var lineEndCount: Int {
        let pairCount = zip(self, dropFirst()).count { $0 == .carriageReturn && $1 == .lineFeed }
        return count(where: \.isLineEnd) - pairCount
    }

    package func starts(withAnyCase upperCaseText: String) -> Bool {
        starts(with: upperCaseText.utf8) { $0.uppercased == $1 }
    }

    func equals(anyCase upperCaseText: String) -> Bool {
        count == upperCaseText.utf8.count && starts(withAnyCase: upperCaseText)
    }
}

extension ArraySlice<UInt8> {
    var isValidUTF8: Bool {
        // Validating makes a copy, so a large file is taken in chunks that end between two characters.
        let chunkLength = 1 << 16
        var rest = self
        while !rest.isEmpty {
            let end = rest.dropFirst(chunkLength).firstIndex { !$0.isUTF8Continuation } ?? rest.endIndex
            guard String(validating: rest[..<end], as: UTF8.self) != nil else { return false }
            rest = rest[end...]
        }
        return true
    }

    package func contains(text: String) -> Bool {
        withUnsafeBytes { bytes in
            Array(text.utf8).withUnsafeBytes { bytes.firstOffset(of: $0) != nil }
        }
    }

    /// Removes the first line, whichever way it ends, and returns it without its end.
    package mutating func popLine() -> ArraySlice<UInt8>? {
        guard !isEmpty else { return nil }
        let line = prefix { !$0.isLineEnd }
        let rest = self[line.endIndex...]
        self = rest.dropFirst(rest.starts(with: "\r\n".utf8) ? 2 : 1)
        return line
    }
}

extension UInt8 {
    /// Whether it can be part of the name of a component, property or parameter.
    var isNameByte: Bool { isLetter || isDigit || self == "-" || self == "_" }

    /// Whether RFC 5545 forbids it in a value. It allows the tab.
    var isControl: Bool { self < .space && self != .tab }

    /// The byte that two hexadecimal digits spell.
    init?(hexDigits digits: ArraySlice<UInt8>) {
        guard digits.count == 2, digits.allSatisfy({ $0.isDigit || $0.isLetter }) else { return nil }
        self.init(String(utf8: digits), radix: 16)
    }
}
