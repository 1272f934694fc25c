import CalSupport

/// `DTSTART; TZID=Europe/Berlin:…`. The blanks after the semicolons are dropped.
enum BlankBeforeParameter: LineRepair {
    static var warning: String { "has a space before a parameter, which was dropped" }

    static func mended(_ text: ByteView, splitAs line: ContentLine?) -> [UInt8]? {
        guard line == nil else { return nil }

        var mended: [UInt8] = []
        var isQuoted = false
        var rest = text[...]
        while let byte = rest.popFirst() {
            mended.append(byte)
            if byte == "\"" {
                isQuoted.toggle()
            }
            guard !isQuoted else { continue }
            guard byte != ":" else { break }

            if byte == ";", startsWithParameter(rest.drop(while: \.isBlank)) {
                rest = rest.drop(while: \.isBlank)
            }
        }

        guard mended.count + rest.count < text.count else { return nil }
        return mended + rest
    }

    private static func startsWithParameter(_ text: Slice<ByteView>) -> Bool {
        text.drop(while: \.isNameByte).first == UInt8(ascii: "=")
    }
}
