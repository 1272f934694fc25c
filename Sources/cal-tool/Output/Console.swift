import CalSupport

/// Buffered standard output, messages on standard error, and the exit status that they add up to.
final class Console {
    private static let capacity: Int = 64 * 1024

    /// The status to exit with if nothing is thrown.
    var status: ExitStatus = .done
    private var buffer: [UInt8] = []

    /// Writes text that is already safe for a terminal.
    func write(_ text: String) throws(FileError) {
        buffer.append(utf8: text)
        try flushIfFull()
    }

    /// Writes one line, which may hold text from anywhere.
    func say(_ line: String) throws(FileError) {
        try write(line.printable + "\n")
    }

    func write(bytes: [UInt8]) throws(FileError) {
        guard bytes.count < Self.capacity else {
            try flush()
            return try OpenFile.standardOutput.write(bytes)
        }

        buffer += bytes
        try flushIfFull()
    }

    /// Writes whole lines of iCalendar: exactly to a file or a pipe, and without control characters to a terminal.
    func write(iCalendar bytes: [UInt8]) throws(FileError) {
        guard OpenFile.standardOutput.isTerminal else {
            try write(bytes: bytes)
            return
        }

        for line in bytes.split(whereSeparator: \.isLineEnd) {
            try say(String(utf8: line))
        }
    }

    func write(json: JSON) throws(FileError) {
        json.append(to: &buffer)
        try write("\n")
    }

    /// Writes an array with one element on each line, never holding more than one of them as JSON.
    func write<Element>(jsonArray elements: some Sequence<Element>, _ convert: (Element) -> JSON) throws(FileError) {
        var array = JSONArrayWriter(console: self)
        var bytes: [UInt8] = []
        for element in elements {
            bytes.removeAll(keepingCapacity: true)
            convert(element).append(to: &bytes)
            try array.write(elements: bytes)
        }
        try array.finish()
    }

    func flush() throws(FileError) {
        defer { buffer.removeAll(keepingCapacity: true) }
        try OpenFile.standardOutput.write(buffer)
    }

    private func flushIfFull() throws(FileError) {
        if buffer.count >= Self.capacity {
            try flush()
        }
    }

    /// Writes one line to standard error. If that fails, there is nowhere left to say so.
    func note(_ line: String) {
        try? OpenFile.standardError.write(Array(line.printable.utf8) + [.lineFeed])
    }
}
