import CalSupport

/// Writes a JSON array with one element on each line, as the elements come.
struct JSONArrayWriter {
    private let console: Console
    private var isEmpty: Bool = true

    init(console: Console) {
        self.console = console
    }

    /// Writes the element whose bytes `append` adds.
    mutating func write(element append: (inout [UInt8]) -> Void) throws(FileError) {
        let opening: Unicode.Scalar = isEmpty ? "[" : ","
        isEmpty = false

        try console.write { bytes in
            bytes.append(UInt8(ascii: opening))
            bytes.append(.lineFeed)
            append(&bytes)
        }
    }

    func finish() throws(FileError) {
        try console.write(isEmpty ? "[]\n" : "\n]\n")
    }
}
