import CalKit
import CalSupport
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
            return FormattedOutput(encoder: BatchEncoder { format.lines(for: $0) }, console: console)
        }
        if wantsJSON {
            let zone = try zone
            let encoder = BatchEncoder { $0.jsonElements(in: zone) }
            return JSONOutput(encoder: encoder, array: JSONArrayWriter(console: console))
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
    let encoder: BatchEncoder
    let console: Console

    func write(_ batch: [Occurrence]) throws {
        try encoder.add(batch) { try console.write(bytes: $0) }
    }

    func finish() throws {
        try encoder.finish { try console.write(bytes: $0) }
    }
}

private struct JSONOutput: OccurrenceOutput {
    let encoder: BatchEncoder
    var array: JSONArrayWriter

    mutating func write(_ batch: [Occurrence]) throws {
        try encoder.add(batch) { try array.write(elements: $0) }
    }

    mutating func finish() throws {
        try encoder.finish { try array.write(elements: $0) }
        try array.finish()
    }
}
