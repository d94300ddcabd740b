-- The coordinator's memory stays flat: past this limit, its lists spill to the workspace.
set memory_limit = '256MB';
-- Each thread needs buffers of its own, and a machine with many cores would exhaust the limit.
set threads = 1;
set preserve_insertion_order = false;
