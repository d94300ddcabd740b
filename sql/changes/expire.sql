-- Delete the changes of the runs that began over so many days ago.
delete from changes
where run_id <= (select max(run) from runs where started < $now - to_days($days))
