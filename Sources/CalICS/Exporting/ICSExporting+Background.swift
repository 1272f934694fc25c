import CalEvents
import Foundation

extension ICSExporting {
    /// ``icsData(_:)``, off the caller's actor and cancellable.
    public func icsDataInBackground(_ options: ExportOptions = ExportOptions()) async throws -> Data {
        try await inBackground { try $0.icsData(options) }
    }

    /// ``write(to:options:)``, off the caller's actor. A cancelled export leaves no file, and an older one as it was.
    @discardableResult
    public func writeInBackground(to url: URL, options: ExportOptions = ExportOptions()) async throws -> ExportReport {
        try await inBackground { try $0.write(to: url, options: options) }
    }
}
