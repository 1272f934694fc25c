import CalSupport

/// Writes a JSON array with one element on each line, as the elements come.
struct JSONArrayWriter {
    static let separator: String = ",\n"

    private let console: Console
    private var isEmpty: Bool = true

    init(console: Console) {
        self.console = console
    }

    /// Writes one element, or several with the ``separator`` between them.
    mutating func write(elements: [UInt8]) throws(FileError) {
        try console.write(isEmpty ? "[\n" : Self.separator)
        try console.write(bytes: elements)
        isEmpty = false
    }

    func finish() throws(FileError) {
        try console.write(isEmpty ? "[]\n" : "\n]\n")
    }
}
