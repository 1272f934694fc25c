/// A semicolon that no parameter follows, as in `DTSTART;:20240304`. It is dropped, without a warning.
enum EmptyParameter: LineRepair {
    static func mended(_ text: ByteView, splitAs line: ContentLine?, at _: Int, log _: inout WarningLog) -> [UInt8]? {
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
