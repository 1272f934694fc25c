import CalSupport

/// `CN=Smith\; Jones`, escaped as if it were text. The parameter gains the quotes that it needs.
enum EscapeInParameter: LineRepair {
    static var warning: String { "has a backslash before a semicolon in a parameter, which was put in quotes instead" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard line == nil else { return nil }

        var scanner = ParameterScanner(text)
        var lastValue: ByteView?
        while let match = scanner.next() {
            lastValue = match.value
        }
        guard let lastValue, lastValue.last == UInt8(ascii: "\\") else { return nil }

        let start = scanner.position - lastValue.count
        guard let end = text.endOfEscapedParameter(from: start) else { return nil }
        let value = text[start..<end].filter { $0 != "\\" && $0 != "\"" }
        return Array(text[..<start]) + "\"".utf8 + value + "\"".utf8 + text[end...]
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The next semicolon or colon that has no backslash before it.
    func endOfEscapedParameter(from start: Int) -> Int? {
        (start..<count).first { (self[$0] == ";" || self[$0] == ":") && self[$0 - 1] != "\\" }
    }
}
