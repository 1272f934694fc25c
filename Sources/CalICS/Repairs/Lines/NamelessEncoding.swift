/// `SUMMARY;QUOTED-PRINTABLE:…`, as vCalendar allowed. The parameter gains its name.
enum NamelessEncoding: LineRepair {
    static var warning: String { "has a parameter with no name, which was taken for its ENCODING" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard line == nil else { return nil }

        var scanner = ParameterScanner(text)
        while scanner.next() != nil {}
        guard text[scanner.position...].starts(withAnyCase: ";" + QuotedPrintable.name) else { return nil }

        var mended = Array(text)
        mended.insert(contentsOf: "ENCODING=".utf8, at: scanner.position + 1)
        return mended
    }
}
