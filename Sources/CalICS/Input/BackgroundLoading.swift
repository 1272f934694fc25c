import CalDates
import CalSupport
import Foundation

extension ICSInput {
    /// ``load(contentsOf:)``, off the caller's actor. If the task is cancelled, it stops before the next file.
    public static func loadInBackground(contentsOf url: URL) async throws -> [ICSInput] {
        try await Background.run { try load(contentsOf: url) }
    }
}

extension ICSFile {
    /// ``init(contentsOf:zones:)``, off the caller's actor and cancellable.
    public static func loadInBackground(contentsOf url: URL, zones: ZoneDatabase = ZoneDatabase()) async throws
        -> ICSFile
    {
        try await Background.run { try ICSFile(contentsOf: url, zones: zones) }
    }
}
