import CalKit
import CalTerminal

/// Prints occurrences as they are found, in the form that the arguments ask for.
enum OccurrenceOutput {
    case formatted(RowFormat, Console)
    case json(JSONArrayWriter, Zone)
    case text(Listing, Console)

    /// The batches come in order.
    mutating func write(_ batch: [Occurrence]) throws {
        switch self {
        case .formatted(let format, let console):
            try format.write(batch, to: console)
        case .json(var array, let zone):
            try array.write(batch, in: zone)
            self = .json(array, zone)
        case .text(var listing, let console):
            try listing.add(batch) { try console.write($0) }
            self = .text(listing, console)
        }
    }

    func finish() throws {
        switch self {
        case .formatted: break
        case .json(let array, _): try array.finish()
        case .text(var listing, let console): try listing.finish { try console.write($0) }
        }
    }
}

extension Context {
    /// Output in the `--format` if there is one, or as JSON, or else as text of this kind.
    func occurrenceOutput(format: RowFormat?, listing kind: Listing.Kind) throws -> OccurrenceOutput {
        if let format {
            return .formatted(format, console)
        }
        guard !wantsJSON else { return .json(JSONArrayWriter(console: console), try zone) }
        return .text(Listing(kind, presentation: try presentation), console)
    }
}
