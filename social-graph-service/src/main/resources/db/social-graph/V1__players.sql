create table player (
    id text collate "C" primary key
);
