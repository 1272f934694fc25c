import CalKit
import CalTerminal

/// Prints occurrences as they are found, in the form that the arguments ask for.
protocol OccurrenceOutput {
    /// The batches come in order.
    mutating func write(_ batch: [Occurrence]) throws
    mutating func finish() throws
}

extension Context {
    /// Output in the `--format` if there is one, or as JSON, or else as text of this kind.
    func occurrenceOutput(format: RowFormat?, listing kind: Listing.Kind) throws -> any OccurrenceOutput {
        if let format {
            return FormattedOutput(format: format, console: console)
        }
        if wantsJSON {
            return JSONOutput(zone: try zone, array: JSONArrayWriter(console: console))
        }
        return TextOutput(listing: Listing(kind, presentation: try presentation), console: console)
    }
}

private struct TextOutput: OccurrenceOutput {
    var listing: Listing
    let console: Console

    mutating func write(_ batch: [Occurrence]) throws {
        try listing.add(batch) { [console] in try console.write($0) }
    }

    mutating func finish() throws {
        try listing.finish { [console] in try console.write($0) }
    }
}

private struct FormattedOutput: OccurrenceOutput {
    let format: RowFormat
    let console: Console

    func write(_ batch: [Occurrence]) throws {
        try format.write(batch, to: console)
    }

    func finish() {}
}

private struct JSONOutput: OccurrenceOutput {
    /// A batch can have millions, if they are all on one day.
    private static let mostEncodedAtOnce: Int = 8192

    let zone: Zone
    var array: JSONArrayWriter

    mutating func write(_ batch: [Occurrence]) throws {
        for start in stride(from: 0, to: batch.count, by: Self.mostEncodedAtOnce) {
            try array.write(elements: batch[start...].prefix(Self.mostEncodedAtOnce).jsonElements(in: zone))
        }
    }

    func finish() throws {
        try array.finish()
    }
}
