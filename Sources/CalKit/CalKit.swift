@_exported import CalDates
@_exported import CalEvents
@_exported import CalGrid
@_exported import CalICS
@_exported import CalStore
