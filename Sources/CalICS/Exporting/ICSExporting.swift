import CalEvents
import CalSupport
import Foundation

/// A source of events that can write them as iCalendar, losing nothing.
///
/// The output is one `VCALENDAR` in UTF-8 with CRLF, in a fixed order, with a `VTIMEZONE` for each zone that it uses.
public protocol ICSExporting: EventSource {
    /// Hands the chosen events to `write`, a piece at a time.
    @discardableResult
    func export(_ options: ExportOptions, to write: ([UInt8]) throws -> Void) throws -> ExportReport

    /// Hands each chosen `UID` to `write` as a calendar of its own, with a name that is safe for its file.
    @discardableResult
    func exportSeparately(_ options: ExportOptions, to write: (_ fileName: String, [UInt8]) throws -> Void) throws
        -> ExportReport
}

extension ICSExporting {
    /// The chosen events as iCalendar.
    public func icsData(_ options: ExportOptions = ExportOptions()) throws -> Data {
        var data = Data()
        try export(options) { data.append(contentsOf: $0) }
        return data
    }

    /// Writes the chosen events to a file. An existing file is replaced in one step, or not at all.
    @discardableResult
    public func write(to url: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        var report = ExportReport()
        do {
            try FileSystem.replace(url.path) { file in report = try export(options, to: file.write) }
        } catch let error as FileError {
            throw ICSError(error)
        }
        return report
    }

    /// Writes one file for each `UID` into a folder, as khal and vdirsyncer keep them. Other files in it stay.
    @discardableResult
    public func writeVdir(to folder: URL, options: ExportOptions = ExportOptions()) throws -> ExportReport {
        do {
            let path = folder.path
            try FileSystem.createFolder(path)
            return try exportSeparately(options) { name, bytes in
                try FileSystem.replace(path + "/" + name, waitsForDisk: false) { try $0.write(bytes) }
            }
        } catch let error as FileError {
            throw ICSError(error)
        }
    }
}
