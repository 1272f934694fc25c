import CalSupport

/// Where a file's calendars and components are. Finding that is much cheaper than reading them.
///
/// With it, components can be read in any order and on any core, zones may stand below their events, and a series
/// that is already stored need not be read at all.
struct Outline: Sendable {
    /// One `VCALENDAR`, or a run of events that lack one.
    struct Envelope: Sendable {
        var properties: [ContentLine] = []
        /// The text of each `VTIMEZONE`, by its `TZID`.
        var zones: [String: [UInt8]] = [:]
    }

    /// An outermost component other than a `VTIMEZONE`.
    struct Entry: Sendable {
        var uid: String
        var range: Range<Int>
        let number: Int
        var lineCount: Int
        let envelope: Int
        let isEvent: Bool
    }

    var envelopes: [Envelope] = []
    var entries: [Entry] = []
    var log: WarningLog
    /// Components that are unfinished or have no beginning.
    var skippedCount: Int = 0
    /// The line at which the file breaks off, if it does.
    var cutOffLine: Int?

    init(_ input: ICSInput) throws(ICSError) {
        log = WarningLog(file: input.name)
        self = try input.bytes.withUnsafeBufferPointer { bytes throws(ICSError) in
            var scanner = OutlineScanner(input, bytes: bytes, outline: self)
            return try scanner.scan()
        }
        guard !envelopes.isEmpty else { throw input.notACalendar }
        makeUpMissingUIDs(in: input)
    }

    /// A made-up `UID` comes from the content, so that the same file gives the same ones again.
    private mutating func makeUpMissingUIDs(in input: ICSInput) {
        let missing = entries.indices.filter { entries[$0].uid.isEmpty }
        let hashes = missing.indices.concurrentMap { [entries] index in
            var (hash, log) = (StableHash(), WarningLog(file: ""))
            hash.add(
                Component(input.bytes, range: entries[missing[index]].range, firstNumber: 1, log: &log).textWithoutStamp
            )
            return hash.code(length: 12)
        }
        var copies: [String: Int] = [:]
        for (index, hash) in zip(missing, hashes) {
            copies[hash, default: 0] += 1
            entries[index].uid = "\(hash)-\(copies[hash, default: 0])@calkit.invalid"
        }
    }
}
