import CalSupport

/// The entries of outlines, packed so that those of a million events fit in a hundred megabytes.
struct EntryList: RandomAccessCollection, Sendable {
    /// The limits on input keep each length, count and line number within 32 bits.
    private struct Record {
        let start: Int
        let checksum: UInt64
        var uidStart: Int
        var uidLength: UInt32
        let length: UInt32
        let number: UInt32
        let lastNumber: UInt32
        let lineCount: UInt32
        let envelope: UInt32
        let isEvent: Bool
        let isToDo: Bool

        var uidRange: Range<Int> { uidStart..<(uidStart + Int(uidLength)) }
    }

    private var records: [Record] = []
    /// All `UID`s, one after another.
    private var uidBytes: [UInt8] = []

    var startIndex: Int { 0 }
    var endIndex: Int { records.count }

    subscript(index: Int) -> Outline.Entry {
        let record = records[index]
        return Outline.Entry(
            uid: withUID(at: index) { String(utf8: $0) }, range: record.start..<(record.start + Int(record.length)),
            number: Int(record.number), lastNumber: Int(record.lastNumber), lineCount: Int(record.lineCount),
            envelope: Int(record.envelope), isEvent: record.isEvent, isToDo: record.isToDo, checksum: record.checksum)
    }

    /// Lends an entry's `UID`, which is quicker than making the entry.
    func withUID<Result>(at index: Int, _ body: (ByteView) -> Result) -> Result {
        uidBytes.withUnsafeBufferPointer { body($0.view(records[index].uidRange)) }
    }

    /// The length of an entry's text.
    func length(at index: Int) -> Int {
        Int(records[index].length)
    }

    func envelope(at index: Int) -> Int {
        Int(records[index].envelope)
    }

    mutating func append(_ entry: Outline.Entry) {
        records.append(
            Record(
                start: entry.range.lowerBound, checksum: entry.checksum, uidStart: 0, uidLength: 0,
                length: UInt32(clamping: entry.range.count), number: UInt32(clamping: entry.number),
                lastNumber: UInt32(clamping: entry.lastNumber), lineCount: UInt32(clamping: entry.lineCount),
                envelope: UInt32(clamping: entry.envelope), isEvent: entry.isEvent, isToDo: entry.isToDo))
        setUID(entry.uid, at: records.count - 1)
    }

    mutating func append(contentsOf other: EntryList) {
        // One large file is the usual case, and must not be held twice.
        guard !isEmpty else {
            self = other
            return
        }

        for var record in other.records {
            record.uidStart += uidBytes.count
            records.append(record)
        }
        uidBytes += other.uidBytes
    }

    mutating func setUID(_ uid: String, at index: Int) {
        records[index].uidStart = uidBytes.count
        records[index].uidLength = UInt32(clamping: uid.utf8.count)
        uid.withBytes { uidBytes.append(contentsOf: $0) }
    }
}
