import CalSupport

/// The components of an import before they are read, each with the index of its source.
///
/// Once sorted, they are in order of `UID`, then of reading. A store that is filled in this order is quick to fill and
/// to export.
struct PartList: Sendable {
    private struct Part {
        let entry: Int32
        let source: Int32
    }

    private var entries: EntryList = EntryList()
    private var parts: [Part] = []

    var count: Int { parts.count }

    subscript(index: Int) -> Outline.Entry {
        entries[entryIndex(of: index)]
    }

    func source(of index: Int) -> Int {
        Int(parts[index].source)
    }

    /// The length of a part's text.
    func length(of index: Int) -> Int {
        entries.length(at: entryIndex(of: index))
    }

    func uid(of index: Int) -> String {
        entries.withUID(at: entryIndex(of: index)) { String(utf8: $0) }
    }

    /// Adds a file's entries, but for those of the envelopes that have no source.
    mutating func add(_ new: EntryList, sources: [Int?]) {
        for index in new.indices {
            if let source = sources[new.envelope(at: index)] {
                parts.append(Part(entry: Int32(clamping: entries.count + index), source: Int32(clamping: source)))
            }
        }
        entries.append(contentsOf: new)
    }

    /// The list then has to be sorted again.
    mutating func setUID(_ uid: String, of index: Int) {
        entries.setUID(uid, at: entryIndex(of: index))
    }

    mutating func sort() {
        // Sorting by the first bytes as a number spares nearly all looks at the rest.
        var keyed = parts.map { part in (head: entries.withUID(at: Int(part.entry), \.headAsNumber), part: part) }
        keyed.sort { first, second in
            guard first.head == second.head else { return first.head < second.head }
            return order(first.part, second.part) < 0
        }
        parts = keyed.map(\.part)
    }

    /// The ranges of the parts that share a `UID`.
    func groups() -> [Range<Int>] {
        parts.indices.runs { order(parts[$0], parts[$1]) == 0 }
    }

    /// The parts that have `uid`.
    func indices(ofUID uid: String) -> Range<Int> {
        uid.withBytes { wanted in
            func order(at index: Int) -> Int {
                entries.withUID(at: entryIndex(of: index)) { $0.order(beside: wanted) }
            }

            let first = parts.indices.partitionPoint { order(at: $0) >= 0 }
            return (first..<count).prefix { order(at: $0) == 0 }
        }
    }

    private func entryIndex(of index: Int) -> Int {
        Int(parts[index].entry)
    }

    private func order(_ first: Part, _ second: Part) -> Int {
        entries.withUID(at: Int(first.entry)) { firstUID in
            entries.withUID(at: Int(second.entry)) { firstUID.order(beside: $0) }
        }
    }
}

extension Range<Int> {
    /// Divides the range between each two neighbours that do not belong together.
    func runs(where belongTogether: (Int, Int) -> Bool) -> [Range<Int>] {
        var runs: [Range<Int>] = []
        var start = lowerBound
        for end in stride(from: lowerBound + 1, through: upperBound, by: 1) {
            if end == upperBound || !belongTogether(end - 1, end) {
                runs.append(start..<end)
                start = end
            }
        }
        return runs
    }
}

extension UnsafeBufferPointer<UInt8> {
    /// The first eight bytes as a number that sorts as they do.
    fileprivate var headAsNumber: UInt64 {
        let head = prefix(8)
        let missingBits = 8 * (8 - head.count)
        return head.reduce(0) { $0 << 8 | UInt64($1) } << missingBits
    }
}
