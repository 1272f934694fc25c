/// A semicolon that no parameter follows, as in `DTSTART;:20240304`. It is dropped.
enum EmptyParameter: LineRepair {
    static var warning: String { "has a semicolon with no parameter, which was dropped" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard line == nil else { return nil }

        var scanner = ParameterScanner(text)
        var mended: [UInt8] = []
        var copiedCount = 0
        while true {
            while scanner.next() != nil {}
            let semicolon = scanner.position
            guard scanner.passEmptyParameter() else { break }
            mended += text[copiedCount..<semicolon]
            copiedCount = scanner.position
        }

        guard copiedCount > 0 else { return nil }
        return mended + text[copiedCount...]
    }
}
