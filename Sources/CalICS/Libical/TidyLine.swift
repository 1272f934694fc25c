import CalSupport

/// The copy of a line that libical gets: unfolded, with one value in its standard spelling, and with only the
/// parameters that the model reads. One buffer serves for all lines of a component.
struct TidyLine {
    /// A longer value or parameter is kept from libical, which copies it several times and has limits of its own.
    static var longestValue: Int { 32_768 }
    /// A longer rule is kept from libical, whose version 3 writes past the end of a full list.
    static var longestRule: Int { 512 }

    private var bytes: [UInt8] = []

    init() {
        let usualRoom = 512
        bytes.reserveCapacity(usualRoom)
    }

    /// Lends the line as a C string.
    mutating func withCString<Result>(_ body: (UnsafeMutablePointer<CChar>?) -> Result) -> Result {
        bytes.append(0)
        return bytes.withUnsafeMutableBytes { body($0.baseAddress?.assumingMemoryBound(to: CChar.self)) }
    }

    /// Makes it a `BEGIN` or an `END`.
    mutating func set(marker: String, of kind: ComponentKind) {
        bytes.removeAll(keepingCapacity: true)
        append(marker)
        append(":")
        append(kind.rawValue)
    }

    /// Makes it the copy of one value of `line`. Fails if that is not for libical to read.
    mutating func set(_ value: ByteView, of line: ContentLine, as kind: PropertyKind) -> Bool {
        guard value.count <= Self.longestValue else { return false }
        bytes.removeAll(keepingCapacity: true)
        append(line.name)

        switch kind.shape {
        case .text:
            return !LibicalFaults.misreads(escapesIn: value) && appendVerbatim(value)
        case .uri, .keyword, .status, .transparency:
            return appendVerbatim(value)
        case .integer:
            return !LibicalFaults.misreads(integer: value) && appendVerbatim(value)
        case .rule:
            return value.count <= Self.longestRule && appendVerbatim(value)
        case .participant:
            return copyParameter("CN", of: line) && copyParameter("PARTSTAT", of: line)
                && copyParameter("ROLE", of: line) && appendVerbatim(value)
        case .duration:
            return appendDuration(value, after: ":")
        case .stamp:
            return appendStamp(value, after: ":")
        case .trigger:
            guard copyParameter("RELATED", of: line) else { return false }
            return appendDuration(value, after: ";VALUE=DURATION:") || appendStamp(value, after: ";VALUE=DATE-TIME:")
        case .timeOrPeriod where value.contains(where: { $0 == "/" }):
            return appendPeriod(value, of: line)
        case .time, .timeOrPeriod:
            return appendTime(value, of: line, as: kind)
        }
    }

    // MARK: Values

    private mutating func appendVerbatim(_ value: ByteView) -> Bool {
        guard !LibicalFaults.alters(value) else { return false }
        bytes.append(UInt8(ascii: ":"))
        bytes.append(contentsOf: value)
        return true
    }

    private mutating func appendTime(_ value: ByteView, of line: ContentLine, as kind: PropertyKind) -> Bool {
        guard let time = TimeSpelling(value), copyParameter("TZID", of: line) else { return false }
        if kind == .recurrenceID, !copyParameter("RANGE", of: line) {
            return false
        }

        if time.isDate {
            append(";VALUE=DATE")
        } else if LibicalFaults.misreads(timeIn: line) {
            return false
        }
        append(":")
        append(time)
        return true
    }

    private mutating func appendPeriod(_ value: ByteView, of line: ContentLine) -> Bool {
        let halves = value.split(omittingEmptySubsequences: false) { $0 == "/" }.map(ByteView.init(rebasing:))
        guard halves.count == 2, let start = TimeSpelling(halves[0]) else { return false }
        guard !LibicalFaults.misreads(timeIn: line), copyParameter("TZID", of: line) else { return false }

        append(";VALUE=PERIOD:")
        append(start)
        guard let end = TimeSpelling(halves[1]) else { return appendDuration(halves[1], after: "/") }
        append("/")
        append(end)
        return true
    }

    private mutating func appendStamp(_ value: ByteView, after separator: String) -> Bool {
        guard let time = TimeSpelling(value) else { return false }
        append(separator)
        append(time.digits)
        if time.isDate {
            append("T000000")
        }
        append("Z")
        return true
    }

    private mutating func appendDuration(_ value: ByteView, after separator: String) -> Bool {
        guard let text = DurationSpelling.tidied(String(utf8: value)), !LibicalFaults.misreads(duration: text) else {
            return false
        }
        append(separator)
        append(text)
        return true
    }

    // MARK: Pieces

    /// Copies a parameter, if the line has it. Fails if it is not for libical to read.
    private mutating func copyParameter(_ name: String, of line: ContentLine) -> Bool {
        let isCopied = line.withParameter(name) { value in
            guard value.contains(where: { $0 == "\"" }) else { return appendParameter(name, value: value) }
            return value.filter { $0 != "\"" }.withUnsafeBufferPointer { appendParameter(name, value: $0) }
        }
        return isCopied ?? true
    }

    private mutating func appendParameter(_ name: String, value: ByteView) -> Bool {
        guard value.count <= Self.longestValue, !LibicalFaults.misreads(parameter: value) else { return false }

        append(";")
        append(name)
        append("=\"")
        bytes.append(contentsOf: value)
        append("\"")
        return true
    }

    private mutating func append(_ time: TimeSpelling) {
        append(time.digits)
        if time.isUTC {
            bytes.append(UInt8(ascii: "Z"))
        }
    }

    private mutating func append(_ text: String) {
        text.withBytes { bytes.append(contentsOf: $0) }
    }
}
